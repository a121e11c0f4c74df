#include "app/designer.h"
#include "base/failure.h"
#include "base/files.h"
#include "base/lists.h"
#include "formats/encodings.h"
#include "formats/open_file.h"
#include "importing/encoding_choice.h"
#include "importing/import_dialog.h"
#include "render/auto_layout.h"
#include "support/files.h"
#include "support/test.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDropEvent>
#include <QLabel>
#include <QListWidget>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTextEdit>

using namespace sandtable;
using test::Designer;

class ImportingTest : public QObject {
    Q_OBJECT

    static constexpr auto doorTable = "Shut,Pushed,Open\nOpen,Wind > 3,Shut\n";

    static QString write(Designer& designer, const QString& name, const QByteArray& bytes) {
        writeFile(designer.folder.filePath(name), bytes);
        return designer.folder.filePath(name);
    }

    static QString writeGlade(Designer& designer) {
        return write(designer, "glade.tmx",
                     "<map orientation='orthogonal' width='3' height='1' tilewidth='8' tileheight='8'>"
                     "<layer name='Walls' width='3' height='1'><data encoding='csv'>1,0,0</data></layer>"
                     "<layer name='Flowers' width='3' height='1'><data encoding='csv'>0,1,0</data></layer></map>");
    }

    static void preview(Designer& designer, const QString& path, const std::function<void()>& answer) {
        designer.inDialog([&] { designer.window.files().open(path); }, answer);
        designer.settle();
    }

    static ui::ImportDialog& dialog() { return dynamic_cast<ui::ImportDialog&>(*QApplication::activeModalWidget()); }
    static QString summary(Designer& designer) { return designer.the<QTextEdit>("Summary").toPlainText(); }

    /// The visible controls for choices.
    static QStringList choices() {
        QStringList names;
        for (const QWidget* widget : dialog().findChildren<QWidget*>())
            if (const auto* box = qobject_cast<const QCheckBox*>(widget); box && box->isVisible())
                names << box->text();
            else if (widget->isVisible() && QStringList{"Encoding", "Walls", "Show"}.contains(widget->accessibleName()))
                names << widget->accessibleName();
        return names;
    }

    static bool canImport() {
        return std::ranges::any_of(dialog().findChildren<QPushButton*>(), [](const QPushButton* button) {
            return button->text() == "Import" && button->isEnabled();
        });
    }

    static void chooseEncoding(Designer& designer, const QString& name) {
        const QList<Encoding> encodings = usualEncodings();
        designer.choose("Encoding", encodings[indexNamed(encodings, name)].title);
    }

    static void toggleWall(Designer& designer, int row) {
        auto& list = designer.the<QListWidget>("Walls");
        const QRect item = list.visualItemRect(list.item(row));
        designer.clickOn(*list.viewport(), {item.left() + 10, item.center().y()});
    }

private slots:
    void importTakesWhatWasShown() {
        Designer designer("Monster");
        const QString path = write(designer, "door.csv", doorTable);
        Document shown;
        QString said;
        QStringList offered;
        QString meanwhile;
        preview(designer, path, [&] {
            designer.settle();
            shown = dialog().document();
            said = summary(designer);
            offered = choices();
            meanwhile = designer.machine().name;
            designer.press(Qt::Key_Return);
        });
        QCOMPARE(meanwhile, "Monster");
        QCOMPARE(said, "2 states, 2 transitions\nInputs\nPushed, Wind");
        QCOMPARE(offered, QStringList({"Encoding", "One-word labels are events"}));
        QVERIFY(!render::needsLayout(shown.machines.first()));
        QVERIFY(designer.document() == shown);
        QCOMPARE(designer.window.files().title(), "door");
        QCOMPARE(designer.window.files().path(), "");
        QCOMPARE(ui::Files::recent().first(), path);
    }

    void cancelChangesNothingAndAsksNothing() {
        Designer designer("Monster");
        designer.addState("Mine", designer.box("Patrol").bottomLeft() + QPointF(0, 60));
        const QByteArray before = designer.saved();
        const QString path = write(designer, "door.csv", doorTable);
        preview(designer, path, [&] { designer.clickButton("Cancel"); });
        preview(designer, path, [&] { designer.press(Qt::Key_Escape); });
        QCOMPARE(designer.saved(), before);
        QVERIFY(designer.window.isWindowModified());
        QVERIFY(!ui::Files::recent().contains(path));
    }

    void unsavedWorkIsAskedAboutAfterImport() {
        Designer designer;
        designer.addState("Mine", {0, 0});
        const QString path = write(designer, "door.csv", doorTable);
        for (const QString answer : {"Cancel", "Discard"}) {
            QCOMPARE(stateNames(designer.machine()), QStringList{"Mine"});
            designer.inDialogs([&] { designer.window.files().open(path); },
                               {[&] { designer.clickButton("Import"); }, [&] { designer.clickButton(answer); }});
        }
        QCOMPARE(stateNames(designer.machine()), QStringList({"Shut", "Open"}));
    }

    void wordsCanBeTakenForEvents() {
        Designer designer;
        QString said;
        QStringList offered;
        preview(designer, write(designer, "door.csv", doorTable), [&] {
            designer.settle();
            designer.clickButton("One-word labels are events");
            said = summary(designer);
            offered = choices();
            designer.clickButton("Import");
        });
        QCOMPARE(said, "2 states, 2 transitions\nEvents\nPushed\nInputs\nWind");
        QVERIFY(offered.contains("One-word labels are events"));
        QCOMPARE(designer.machine().transitions[0].on, "Pushed");
    }

    void aTableInAnotherEncodingHasAWayOn() {
        Designer designer;
        QString failure;
        bool couldImport = true;
        preview(designer,
                write(designer, "door.csv",
                      "State,Condition,Next\nZu,Wind > 3,Ge\xF6"
                      "ffnet\n"),
                [&] {
                    designer.settle();
                    failure = designer.the<QLabel>("Failure").text();
                    couldImport = canImport();
                    chooseEncoding(designer, "Windows-1252");
                    designer.clickButton("Import");
                });
        QVERIFY2(failure.startsWith("Line 2 cannot be read in this encoding"), qPrintable(failure));
        QVERIFY(!couldImport);
        QCOMPARE(stateNames(designer.machine()), QStringList({"Zu", "Geöffnet"}));
    }

    void anUnreadableFileShowsItsCause() {
        Designer designer("Monster");
        QString failure;
        QStringList offered;
        preview(designer, write(designer, "bad.scxml", "<scxml>\n<state</scxml>"), [&] {
            designer.settle();
            failure = designer.the<QLabel>("Failure").text();
            offered = choices();
            designer.press(Qt::Key_Escape);
        });
        QVERIFY2(failure.startsWith("bad.scxml:2"), qPrintable(failure));
        QCOMPARE(offered, QStringList());
        QCOMPARE(designer.machine().name, "Monster");
    }

    void theEncodingIsOfferedWhereItIsHeeded() {
        const QTemporaryDir folder;
        for (const QString& suffix : importSuffixes()) {
            const QString path = folder.filePath("file." + suffix);
            writeFile(path, "text");
            const std::optional<Error> error = attempt([&] { openFile(path, {.encoding = "no-such"}); });
            QVERIFY2(takesEncoding(path) == (error && error->cause.contains("no-such")), qPrintable(suffix));
        }
    }

    void notesAreListedAsTextAndCanBeCopied() {
        Designer designer;
        const QString path =
            write(designer, "fighter.controller",
                  readFile(test::sourcePath("tests/data/animator/fighter.controller")).replace("Armed", "<b>Armed"));
        QString notes;
        preview(designer, path, [&] {
            designer.settle();
            notes = designer.the<QTextEdit>("Notes").toPlainText();
            designer.clickButton("Copy the notes");
            designer.clickButton("Cancel");
        });
        QVERIFY2(notes.contains("“<b>Armed”"), qPrintable(notes));
        QCOMPARE(notes, openFile(path).notices.join('\n'));
        QCOMPARE(QGuiApplication::clipboard()->text(), notes);
    }

    void theLikelyWallsAreTickedAndTheChoiceIsDrawn() {
        Designer designer;
        QStringList said;
        QStringList offered;
        QList<QImage> pictures;
        preview(designer, writeGlade(designer), [&] {
            designer.settle();
            offered = choices();
            for (const int row : {0, 1}) {
                said << summary(designer);
                pictures << designer.control("Picture").grab().toImage();
                toggleWall(designer, row);
            }
            designer.clickButton("Import");
        });
        QCOMPARE(offered, QStringList{"Walls"});
        QCOMPARE(said, QStringList({"3 × 1 cells, 1 blocked", "3 × 1 cells, 0 blocked"}));
        QVERIFY(pictures[0] != pictures[1]);
        QCOMPARE(designer.scenario().map.rows, QStringList{".#."});
    }

    void everyLevelIsShownAndAdded() {
        Designer designer("Monster");
        const QString level =
            R"({"identifier": "%1", "pxWid": %2, "pxHei": 8, "layerInstances": [{"__identifier": "Walls",
            "__type": "IntGrid", "__cWid": %3, "__cHei": 1, "__gridSize": 8, "layerDefUid": 1, "intGridCsv": [%4]}]})";
        const QString path =
            write(designer, "caves.ldtk",
                  QString(R"({"jsonVersion": "1.5.3", "defaultGridSize": 8, "defs": {"layers": [
            {"uid": 1, "identifier": "Walls", "__type": "IntGrid", "gridSize": 8, "intGridValues": [{"value": 1}]}]},
            "levels": [%1, %2]})")
                      .arg(level.arg("Upper", "16", "2", "1, 0"), level.arg("Lower", "24", "3", "0, 1, 1"))
                      .toUtf8());
        const QStringList before = namesOf(designer.document().scenarios);
        QString said;
        designer.inDialogs([&] { designer.menu("Map", "Import a map"); }, {[&] { designer.type(path + '\n'); },
                                                                           [&] {
                                                                               designer.settle();
                                                                               designer.choose("Show", "Lower");
                                                                               said = summary(designer);
                                                                               designer.clickButton("Import");
                                                                           }});
        QCOMPARE(said, "3 × 1 cells, 2 blocked");
        QCOMPARE(namesOf(designer.document().scenarios), before + QStringList({"Upper", "Lower"}));
        QCOMPARE(designer.scenario().map.rows, QStringList{"#."});
        designer.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(namesOf(designer.document().scenarios), before);
    }

    void openADropAndARecentFileAllShowThePreview() {
        Designer designer;
        const QString path = write(designer, "door.csv", doorTable);
        QStringList titles;
        const auto import = [&] {
            titles << dialog().windowTitle();
            designer.clickButton("Import");
        };
        designer.inDialogs([&] { designer.press(Qt::CTRL | Qt::Key_O); },
                           {[&] { designer.type(path + '\n'); }, import});
        const auto drop = [&] {
            QMimeData data;
            data.setUrls({QUrl::fromLocalFile(path)});
            // Only Qt 6.12 takes a QPointF, and it deprecates this.
            QT_IGNORE_DEPRECATIONS(QDragEnterEvent enter(QPoint(5, 5), Qt::CopyAction, &data, Qt::LeftButton, {});)
            QCoreApplication::sendEvent(&designer.window, &enter);
            QDropEvent event({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
            QCoreApplication::sendEvent(&designer.window, &event);
        };
        designer.inDialogs(drop, {import});
        designer.menu("Help", "Welcome page");
        designer.inDialogs([&] { designer.clickButton("door.csv"); }, {import});
        QCOMPARE(titles, QStringList(3, "Import door.csv"));
    }

    void aLongImportCanBeCancelledAtOnce() {
        Designer designer("Monster");
        QByteArray table = "State,Condition,Next\n";
        for (int state = 0; state < 15'000; ++state)
            table += QString("S%1,Heat > %1,S%2\n").arg(state).arg((state * 7 + 1) % 15'000).toUtf8();
        bool wasBusy = false;
        preview(designer, write(designer, "large.csv", table), [&] {
            wasBusy = dialog().isBusy();
            designer.press(Qt::Key_Escape);
        });
        QVERIFY(wasBusy);
        QCOMPARE(designer.machine().name, "Monster");
    }

    void aWaveTableAsksForItsEncoding() {
        Designer designer("Waves");
        designer.press(Qt::CTRL | Qt::Key_4);
        designer.showPanel("Waves");
        const QString path = write(designer, "waves.csv",
                                   "Wave,Kind,Count\n1,K\xE4"
                                   "fer,3\n");
        QString sample;
        designer.inDialogs([&] { designer.clickButton("Import waves"); },
                           {[&] { designer.type(path + '\n'); },
                            [&] {
                                chooseEncoding(designer, "Windows-1252");
                                sample = designer.the<QPlainTextEdit>("Sample").toPlainText();
                                designer.clickButton("Read it");
                            }});
        QCOMPARE(sample, "1,Käfer,3");
        QCOMPARE(designer.scenario().waves.value(0).groups.value(0).kind, "Käfer");
    }

    void aDryRunAsksForItsEncoding() {
        Designer designer;
        designer.open(write(designer, "door.csv", "State,Condition,Next\nZu,Böen > 3,Auf\n"));
        const QString path = write(designer, "inputs.csv",
                                   "B\xF6"
                                   "en\n5\n5\n");
        designer.inDialogs([&] { designer.menu("Debug", "Dry-run a table"); }, {[&] { designer.type(path + '\n'); },
                                                                                [&] {
                                                                                    chooseEncoding(designer,
                                                                                                   "Windows-1252");
                                                                                    designer.clickButton("Read it");
                                                                                }});
        designer.settle();
        QVERIFY(designer.window.playback().log());
        designer.press(Qt::Key_F8);
        QCOMPARE(designer.active(), "Auf");
    }
};

SANDTABLE_TEST(ImportingTest)
#include "importing_test.moc"

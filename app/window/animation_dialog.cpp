#include "window/animation_dialog.h"

#include "base/cancelling.h"
#include "base/files.h"
#include "base/text.h"
#include "panels/live_panel.h"
#include "playback/playback.h"
#include "widgets/look.h"
#include "widgets/progress.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>

namespace sandtable::ui {
namespace {

QWidget* namedField(QWidget* field, const QString& title, const QString& help) {
    field->setAccessibleName(title);
    field->setToolTip(help);
    return field;
}

} // namespace

AnimationDialog::AnimationDialog(const Playback& playback, animation::Subject subject, QString path, QWidget* parent)
    : QDialog(parent), m_playback(playback), m_subject(std::move(subject)), m_path(std::move(path)),
      m_ticksPerSecond(playback.debuggee()->ticksPerSecond()), m_origin(toSeconds(playback.debuggee()->timeAt(0))),
      m_fields(new QWidget), m_showing(new QComboBox), m_width(new QSpinBox), m_speed(new QComboBox),
      m_summary(hintLabel()), m_progress(new Progress(tr("%v of %m frames"))) {
    setWindowTitle(tr("Save an animated picture"));
    // Ten seconds around the present, as far as the run has them. Before the first tick, no machine has started.
    const Tick length = Tick{10} * m_ticksPerSecond;
    const Tick to = std::min(playback.run()->end(), std::max(playback.run()->tick() + length / 2, length));
    auto* ends = new QHBoxLayout;
    ends->setSpacing(16);
    ends->addWidget(makeEnd(m_from, tr("From"), tr("The time of the first frame"), std::max<Tick>(1, to - length)));
    ends->addWidget(makeEnd(m_to, tr("To"), tr("The time of the last frame"), to));
    auto* fields = new QVBoxLayout(m_fields);
    fields->setContentsMargins({});
    fields->setSpacing(16);
    fields->addLayout(ends);
    fields->addWidget(makeChoices());

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_save = buttons->addButton(tr("Save…"), QDialogButtonBox::AcceptRole);
    m_save->setDefault(true);
    m_summary->setAccessibleName(tr("Summary"));
    auto* foot = new QHBoxLayout;
    foot->addWidget(m_summary, 1);
    foot->addWidget(m_progress, 1);
    foot->addWidget(buttons);
    auto* layout = new QVBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->setSpacing(16);
    layout->addWidget(m_fields);
    layout->addLayout(foot);

    connect(buttons, &QDialogButtonBox::accepted, this, &AnimationDialog::save);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_progress, &Progress::cancelled, this, [this] { setSaving(false); });
    // As when a game that is followed begins anew.
    connect(&playback, &Playback::rewritten, this, [this] {
        if (!m_saving.isRunning())
            reject();
    });
    m_resting.setSingleShot(true);
    m_resting.setInterval(briefWait);
    connect(&m_resting, &QTimer::timeout, this, [this] {
        preview(m_from);
        preview(m_to);
    });
    followChoices();
    m_from.seconds->setFocus();
}

QWidget* AnimationDialog::makeEnd(End& end, const QString& title, const QString& help, Tick tick) {
    const Tick last = m_playback.run()->end();
    end.picture = new QLabel(tr("Drawing…"));
    end.picture->setAccessibleName(tr("%1: frame").arg(title));
    end.picture->setFixedSize(460, 280);
    end.picture->setAlignment(Qt::AlignCenter);
    end.picture->setWordWrap(true);
    end.picture->setTextFormat(Qt::PlainText);
    end.seconds = new QDoubleSpinBox;
    end.seconds->setDecimals(m_ticksPerSecond > 100 ? 3 : 2);
    end.seconds->setRange(secondsAt(0), secondsAt(last));
    end.seconds->setSingleStep(0.5);
    end.seconds->setSuffix(tr(" s"));
    end.seconds->setValue(secondsAt(tick));
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setRange(0, static_cast<int>(last));
    slider->setPageStep(m_ticksPerSecond);
    slider->setValue(static_cast<int>(tick));
    connect(slider, &QSlider::valueChanged, this, [this, &end](int moved) { end.seconds->setValue(secondsAt(moved)); });
    connect(end.seconds, &QDoubleSpinBox::valueChanged, this, [this, slider](double seconds) {
        const QSignalBlocker quiet(slider);
        slider->setValue(static_cast<int>(tickAt(seconds)));
        followChoices();
    });
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins({});
    layout->addWidget(end.picture);
    layout->addWidget(rowOf({new QLabel(title), namedField(end.seconds, title, help),
                             namedField(slider, tr("%1: slider").arg(title), help)}));
    return column;
}

QWidget* AnimationDialog::makeChoices() {
    using animation::Showing;
    const bool hasMap = m_playback.simulation() && m_playback.simulation()->setup().scenario.hasMap();
    for (const auto& [showing, title] :
         {std::pair{Showing::Both, hasMap ? tr("Map and diagram") : tr("Positions and diagram")},
          {Showing::Map, hasMap ? tr("Map") : tr("Positions")},
          {Showing::Diagram, tr("Diagram")}})
        if (m_subject.canShow(showing))
            m_showing->addItem(title, static_cast<int>(showing));
    m_width->setRange(animation::leastWidth, animation::mostWidth);
    m_width->setSingleStep(80);
    m_width->setSuffix(tr(" pixels"));
    m_width->setValue(m_subject.width);
    for (const double speed : {0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 64.0})
        m_speed->addItem(tr("%1×").arg(numberText(speed)), speed);
    m_speed->setCurrentIndex(m_speed->findData(1.0));
    for (const QComboBox* box : {m_showing, m_speed})
        connect(box, &QComboBox::currentIndexChanged, this, &AnimationDialog::followChoices);
    connect(m_width, &QSpinBox::valueChanged, this, &AnimationDialog::followChoices);
    return rowOf({new QLabel(tr("Show")),
                  namedField(m_showing, tr("Show"), tr("The diagram is that of the agent that you follow")),
                  new QLabel(tr("Width")),
                  namedField(m_width, tr("Width"), tr("A diagram that has too little room shows only names")),
                  new QLabel(tr("Speed")),
                  namedField(m_speed, tr("Speed of the picture"), tr("How many times faster than the run it plays")),
                  nullptr});
}

double AnimationDialog::secondsAt(Tick tick) const {
    return m_origin + static_cast<double>(tick) / m_ticksPerSecond;
}

Tick AnimationDialog::tickAt(double seconds) const {
    return std::max<Tick>(0, std::llround((seconds - m_origin) * m_ticksPerSecond));
}

animation::Subject AnimationDialog::subject() const {
    animation::Subject chosen = m_subject;
    chosen.showing = static_cast<animation::Showing>(m_showing->currentData().toInt());
    chosen.width = m_width->value();
    return chosen;
}

animation::Clip AnimationDialog::clip() const {
    return {tickAt(m_from.seconds->value()), tickAt(m_to.seconds->value()), m_ticksPerSecond,
            m_speed->currentData().toDouble()};
}

void AnimationDialog::followChoices() {
    describe();
    // While a slider is dragged, this lets a frame through now and then.
    if (!m_resting.isActive())
        m_resting.start();
}

void AnimationDialog::preview(End& end) {
    if (!m_playback.run())
        return;
    animation::Clip moment = clip();
    moment.from = moment.to = tickAt(end.seconds->value());
    const auto show = [this, &end](const QImage& frame) {
        QImage small =
            frame.scaled(end.picture->size() * devicePixelRatioF(), Qt::KeepAspectRatio, Qt::SmoothTransformation);
        small.setDevicePixelRatio(devicePixelRatioF());
        end.picture->setPixmap(QPixmap::fromImage(small));
        if (std::exchange(m_size, frame.size()) != frame.size())
            describe();
    };
    end.painting.start([still = animation::Animation(*m_playback.run(), subject(), moment)](
                           const auto&) { return still.firstFrame(); },
                       show, [&end](const QString& cause) { end.picture->setText(cause); });
}

void AnimationDialog::describe(const QString& failure) {
    const animation::Clip chosen = clip();
    const QString refusal = chosen.refusal();
    const double seconds = static_cast<double>(chosen.to - chosen.from) / m_ticksPerSecond / chosen.speed;
    const QString size = m_size.isValid() ? tr(" of %1 × %2 pixels").arg(m_size.width()).arg(m_size.height()) : "";
    const QString problem = failure.isEmpty() ? refusal : failure;
    m_summary->setText(!problem.isEmpty() ? problem
                                          : tr("%1 frames%2. It plays for %3 s, rests for a second and begins again.")
                                                .arg(chosen.frameCount())
                                                .arg(size)
                                                .arg(seconds, 0, 'f', 1));
    m_summary->setStyleSheet(problem.isEmpty() ? QString() : "color: " + theme().error.name());
    m_save->setEnabled(refusal.isEmpty() && !m_saving.isRunning());
}

void AnimationDialog::save() {
    if (!m_playback.run())
        return;
    // Taken now, since a game that is followed goes on while a name is chosen.
    const animation::Animation chosen(*m_playback.run(), subject(), clip());
    QFileDialog dialog(this, windowTitle(), QFileInfo(m_path).path(), tr("Animated pictures (*.gif)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("gif");
    dialog.selectFile(QFileInfo(m_path).fileName());
    if (dialog.exec() != QDialog::Accepted)
        return;
    m_path = dialog.selectedFiles().first();
    m_saving.start(
        [chosen, path = m_path, progress = m_progress->begin().progress](const auto&) {
            const QByteArray bytes = chosen.gif(progress);
            stopIfCancelled();
            writeFile(path, bytes);
            return tr("The picture is saved as %1 (%2).")
                .arg(QDir::toNativeSeparators(path),
                     QLocale().formattedDataSize(bytes.size(), 1, QLocale::DataSizeSIFormat));
        },
        [this](const QString& outcome) {
            m_outcome = outcome;
            accept();
        },
        [this](const QString& cause) {
            setSaving(false);
            describe(tr("The picture is not saved. %1").arg(cause));
        });
    setSaving(true);
}

void AnimationDialog::setSaving(bool isSaving) {
    if (!isSaving)
        m_saving.cancel();
    m_fields->setEnabled(!isSaving);
    m_summary->setVisible(!isSaving);
    m_progress->setVisible(isSaving);
    describe();
}

void AnimationDialog::done(int result) {
    m_resting.stop();
    m_saving.cancel();
    QDialog::done(result);
}

} // namespace sandtable::ui

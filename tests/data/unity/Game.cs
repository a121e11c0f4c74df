// Drives the packages of the monster example and of inspector.sandtable. Prints "done", or what is wrong.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Sandtable;
using StandIn;
using UnityEngine;
using UnityEngine.AI;

class Script : MonoBehaviour {
    public Action onAwake = delegate {}, onDestroy = delegate {};

    protected void Awake() { onAwake(); }
    protected void OnDestroy() { onDestroy(); }
}

[DefaultExecutionOrder(-1000)]
class EarlyScript : Script {}

class Nosy : MonoBehaviour {
    public Host seen;

    protected void Awake() { seen = GetComponent<UnitBehaviour>().Host; }
}

class Ogre : MonsterBehaviour {
    public int growls;

    protected override UnitHost NewHost() { return new OgreHost(); }

    class OgreHost : UnitHost {
        public override void Growl() { ((Ogre)unit).growls += 1; }
    }
}

static class Game {
    static readonly List<string> log = new List<string>();

    static void Main() {
        Action[] checks = {
            TheMonsterFlees, ThePlayerFalls, ItIsUsableFromAwake, TheGamesOwnHostWins, AScenarioPopulatesTheScene,
            ASavedGameGoesOn, ASavedGameKeepsWhoIsThere, UnitsComeAndGo, AUnitOutlivesItsScene, HeightsAndPlanes,
            PlacesFollowTheirObjects, WallsStopSight, ANavMeshAgentWalks, ParametersComeFromTheInspector,
            UntouchedParametersFollowTheDocument, WavesSpawnPrefabs, WhatIsLackingIsNamed,
        };
        foreach (bool isReversed in new[] { false, true }) {
            foreach (Action check in checks) {
                Engine.isReversed = isReversed;
                Engine.isWall = Engine.isWall2D = point => false;
                log.Clear();
                try {
                    check();
                    Same(string.Join("\n", Engine.warnings), "");
                } catch (Exception failure) {
                    Console.WriteLine(check.Method.Name + (isReversed ? ", reversed: " : ": ") + failure.GetBaseException());
                }
                Engine.warnings.Clear();
            }
        }
        Console.Write("done");
    }

    static void Same<T>(T actual, T expected) {
        if (!Equals(actual, expected)) throw new Exception("\"" + actual + "\" instead of \"" + expected + "\"");
    }

    static string Logged() { return string.Join(" ", log); }

    static string Text(Vector3 point) {
        return string.Join(" ", new[] { point.x, point.y, point.z }.Select(one => (int)Math.Round(one)));
    }

    static T Make<T>(string name, float x = 0, float y = 0, float z = 0) where T : Component {
        var made = new GameObject(name);
        made.transform.position = new Vector3(x, y, z);
        return made.AddComponent<T>();
    }

    static T Unit<T>(string name, Choices.Kind kind, float x, float z) where T : UnitBehaviour {
        T unit = Make<T>(name, x, 0, z);
        unit.kind = kind;
        unit.team = kind == Choices.Kind.Ogre ? "Monsters" : "Heroes";
        if (kind == Choices.Kind.Ogre) unit.onStateChanged.AddListener((from, to) => log.Add(to));
        return unit;
    }

    static PlaceBehaviour Outline(string name, PlaceBehaviour.Shape shape, params float[] corners) {
        var place = Make<PlaceBehaviour>(name);
        place.shape = shape;
        for (int index = 0; index < corners.Length; index += 2) {
            Transform corner = new GameObject("Corner").transform;
            corner.position = new Vector3(corners[index], 0, corners[index + 1]);
            corner.parent = place.transform;
        }
        return place;
    }

    static T Find<T>(string name) { return Engine.objects.Single(one => one.name == name).GetComponent<T>(); }

    /// <summary>The example's scenario, made of objects, and without a crew.</summary>
    static void Level<T>(Choices.Kind hero) where T : UnitBehaviour {
        Unit<T>("Monster", Choices.Kind.Ogre, 18.5f, 3.5f);
        Unit<PlayerBehaviour>("Player", hero, 2.5f, 13.5f);
        Outline("Rounds", PlaceBehaviour.Shape.Route, 21.5f, 3.5f, 21.5f, 12.5f, 12.5f, 12.5f, 12.5f, 3.5f);
        Make<PlaceBehaviour>("Treasure", 16.5f, 0, 7.5f);
    }

    static CrewBehaviour PopulatingCrew() {
        var crew = Make<CrewBehaviour>("Level");
        crew.scenario = Choices.Scenario.TheMonsterFlees;
        crew.populates = true;
        crew.prefabs.Add(Engine.AsPrefab(Unit<MonsterBehaviour>("Ogre prefab", Choices.Kind.Ogre, 0, 0)));
        crew.prefabs.Add(Engine.AsPrefab(Unit<UnitBehaviour>("Knight prefab", Choices.Kind.Knight, 0, 0)));
        crew.prefabs[0].gameObject.AddComponent<Nosy>();
        return crew;
    }

    /// <summary>A field of the component's `parameters` or `defaults`, as the Inspector finds it.</summary>
    static FieldInfo Field(Component component, string group, string name, out object owner) {
        owner = Engine.SerializedFields(component.GetType()).Single(one => one.Name == group).GetValue(component);
        return Engine.SerializedFields(owner.GetType()).Single(one => one.Name == name);
    }

    static void Set(Component component, string name, object value, string group = "parameters") {
        object owner;
        Field(component, group, name, out owner).SetValue(owner, value);
    }

    static string TooltipOf(Component component, string name) {
        object owner;
        FieldInfo field = Field(component, "parameters", name, out owner);
        return ((TooltipAttribute)Attribute.GetCustomAttribute(field, typeof(TooltipAttribute))).tooltip;
    }

    static void TheMonsterFlees() {
        Engine.LoadScene(() => Level<MonsterBehaviour>(Choices.Kind.Knight));
        var monster = Find<MonsterBehaviour>("Monster");
        monster.onMessage.AddListener(log.Add);
        double dealt = 0;
        Find<UnitBehaviour>("Player").onHurt.AddListener(damage => dealt += damage);
        monster.onHit.AddListener(victim => dealt -= victim.name == "Player" ? 12 : 0);
        while (!monster.Machine.IsIn(Monster.State.Flee) && CrewBehaviour.Current.Crew.now < 30000) Engine.Play(0.01);
        Same(Logged(), "Patrol Attack Grrr! Flee");
        Same(monster.Health, 22.0);
        Same(dealt == 0 && Find<UnitBehaviour>("Player").Health < 140, true);
        Same(Engine.objects.Count(one => one.GetComponent<CrewBehaviour>() != null), 1);
    }

    static void ThePlayerFalls() {
        Engine.LoadScene(() => Level<MonsterBehaviour>(Choices.Kind.Squire));
        var player = Find<UnitBehaviour>("Player");
        player.onDied.AddListener(() => {
            log.Add("(dies)");
            UnityEngine.Object.Destroy(player.gameObject);
        });
        Engine.Play(20);
        Same(log.Remove("(dies)") && player == null, true);
        Same(Logged(), "Patrol Attack Patrol");
    }

    static void ItIsUsableFromAwake() {
        Engine.LoadScene(() => {
            Make<EarlyScript>("Early").onAwake = () => {
                var monster = Find<MonsterBehaviour>("Monster");
                monster.Machine.parameters.sight = 100;
                monster.StateChanged += (from, to) => log.Add(from + ">" + to);
                monster.Hurt(30, Find<UnitBehaviour>("Player"));
                Same(monster.Host.Attacker().agent.name, "Player");
            };
            Level<MonsterBehaviour>(Choices.Kind.Knight);
            Make<CrewBehaviour>("Level");
        });
        Engine.Play(0.01);
        Same(Logged(), "Nothing>Patrol Patrol Patrol>Attack Attack");
        Same(Find<UnitBehaviour>("Monster").Health, 70.0);
        Same(CrewBehaviour.Current.name, "Level");
        Same(CrewBehaviour.Current.Crew.hosts.Count, 2);
    }

    static void TheGamesOwnHostWins() {
        Engine.LoadScene(() => Level<Ogre>(Choices.Kind.Knight));
        Find<Ogre>("Monster").onMessage.AddListener(log.Add);
        Engine.Play(8);
        Same(Logged(), "Patrol Attack");
        Same(Find<Ogre>("Monster").growls, 1);
    }

    static void AScenarioPopulatesTheScene() {
        Engine.LoadScene(() => {
            PopulatingCrew();
            Unit<UnitBehaviour>("Player", Choices.Kind.Squire, 20, 3);
        });
        Engine.Play(0.01);
        var monster = Find<MonsterBehaviour>("Monster");
        Same(string.Join(" ", CrewBehaviour.Current.Crew.hosts.Select(host => host.agent.name)), "Player Monster");
        Same(monster.Machine.IsIn(Monster.State.Attack), true);
        Same(monster.GetComponent<Nosy>().seen, monster.Host);
    }

    static string Outcome() {
        return string.Join(", ", CrewBehaviour.Current.Crew.hosts.OrderBy(host => host.agent.name).Select(
            host => host.agent.name + " " + host.Health() + " " + host.Here().X + " " + host.Here().Y + " " + host.agent.order.name));
    }

    static void ASavedGameGoesOn() {
        Action level = () => Level<MonsterBehaviour>(Choices.Kind.Knight);
        foreach (Action build in new Action[] { level, () => PopulatingCrew() }) {
            Engine.LoadScene(build);
            // In the middle of the fight, which begins sooner in the example's own scenario.
            Engine.Play(build == level ? 10 : 4);
            SavedCrew saved = Engine.Serialized(CrewBehaviour.Current.Save());
            Same(Find<MonsterBehaviour>("Monster").Machine.IsIn(Monster.State.Attack), true);
            Engine.Play(6);
            string expected = Outcome();
            Engine.LoadScene(() => {
                Make<EarlyScript>("Loader").onAwake = () => CrewBehaviour.Current.Load(saved);
                build();
            });
            Engine.Play(6);
            Same(Outcome(), expected);
        }
    }

    static void ASavedGameKeepsWhoIsThere() {
        Action build = () => {
            PopulatingCrew().populates = false;
            Level<MonsterBehaviour>(Choices.Kind.Knight);
        };
        Engine.LoadScene(build);
        Engine.Play(1);
        UnityEngine.Object.Destroy(Find<Transform>("Player").gameObject);
        Unit<MonsterBehaviour>("Latecomer", Choices.Kind.Ogre, 1, 1).Hurt(40, null);
        Engine.Play(1);
        for (int time = 0; time < 2; ++time) {
            SavedCrew saved = Engine.Serialized(CrewBehaviour.Current.Save());
            Engine.LoadScene(build);
            CrewBehaviour.Current.Load(saved);
            Engine.Play(0.01);
            Same(Find<Transform>("Player").gameObject.activeInHierarchy, false);
            Same(Find<MonsterBehaviour>("Latecomer").Health, 60.0);
            Same(Find<MonsterBehaviour>("Latecomer").Machine.IsIn(Monster.State.Patrol), true);
        }
    }

    static void UnitsComeAndGo() {
        Engine.LoadScene(() => {
            Unit<MonsterBehaviour>("Monster", Choices.Kind.Ogre, 0, 0);
            var hidden = Unit<UnitBehaviour>("Hidden", Choices.Kind.Knight, 1, 0);
            Make<EarlyScript>("Early").onAwake = () => {
                Same(hidden.Health, 140.0);
                hidden.gameObject.SetActive(false);
            };
        });
        var monster = Find<MonsterBehaviour>("Monster");
        Engine.Play(1);
        Same(Logged(), "Patrol");
        var player = Unit<UnitBehaviour>("Player", Choices.Kind.Knight, 3, 0);
        Engine.Play(2);
        Same(player.Health < 140, true);
        player.gameObject.SetActive(false);
        Engine.Play(1);
        player.gameObject.SetActive(true);
        Same(player.Health, 140.0);
        Engine.Play(1);
        monster.enabled = false;
        monster.enabled = true;
        Engine.Play(1);
        Same(Logged(), "Patrol Attack Patrol Attack Patrol Attack");
        Same(Unit<UnitBehaviour>("Player", Choices.Kind.Squire, 50, 0).Host.agent.name.Split(' ')[0], "Squire");

        // Nothing may make a crew while the scene ends.
        monster.gameObject.AddComponent<Script>().onDestroy = () => Same(!monster.Host.agent.isAlive && monster.Machine.IsIn(Monster.State.Attack), true);
        Engine.LoadScene(delegate {});
        Same(Engine.objects.Count, 0);
    }

    static void AUnitOutlivesItsScene() {
        Engine.LoadScene(() => Unit<UnitBehaviour>("Player", Choices.Kind.Knight, 3, 0));
        var player = Find<UnitBehaviour>("Player");
        GameObject camp = Make<PlaceBehaviour>("Camp").gameObject;
        UnityEngine.Object.DontDestroyOnLoad(camp);
        UnityEngine.Object.DontDestroyOnLoad(player.gameObject);
        player.Hurt(40, null);
        Engine.Play(1);
        Engine.LoadScene(() => Unit<MonsterBehaviour>("Monster", Choices.Kind.Ogre, 0, 0));
        Engine.Play(0.3);
        Same(Logged(), "Patrol Attack");
        Same(player.Health, 100.0);
        Same(player.Host.Exists("Camp"), true);
        UnityEngine.Object.Destroy(camp);
        UnityEngine.Object.Destroy(player.gameObject);
    }

    static void HeightsAndPlanes() {
        foreach (Ground.Axes plane in new[] { Ground.Axes.XZ, Ground.Axes.XY }) {
            bool isFlat = plane == Ground.Axes.XY;
            Engine.LoadScene(() => {
                Make<CrewBehaviour>("Level").ground.plane = plane;
                Make<UnitBehaviour>("Walker", 1, 2, 3);
            });
            var unit = Find<UnitBehaviour>("Walker");
            Position here = unit.Host.Here();
            Same(here.X + " " + here.Y + " " + here.Z, isFlat ? "1 2 3" : "1 3 2");
            Same(unit.Host.Facing(), isFlat ? "east" : "south");
            unit.Host.MoveTo(unit.Host.Point(5, 6));
            Engine.Play(3);
            Same(Text(unit.transform.position), isFlat ? "5 6 3" : "5 2 6");
            Same(unit.Host.HasOrder(), false);
        }
    }

    static void PlacesFollowTheirObjects() {
        Engine.LoadScene(() => {
            Make<CrewBehaviour>("Level").scenario = Choices.Scenario.TheMonsterFlees;
            Make<UnitBehaviour>("Asker");
            Make<PlaceBehaviour>("Treasure", 1, 2, 3);
            Outline("Yard", PlaceBehaviour.Shape.Zone, 0, 0, 8, 0, 0, 8);
            Outline("Pond", PlaceBehaviour.Shape.Zone).radius = 2;
            Outline("Beat", PlaceBehaviour.Shape.Route, 1, 1, 4, 5);
        });
        Host host = Find<UnitBehaviour>("Asker").Host;
        Engine.Play(0.01);
        Same(host.Place("Treasure").Z, 2.0);
        Same(host.Waypoints("Beat") + " " + host.Waypoint("Beat", 2).Y + " " + host.Waypoints("Rounds"), "2 5 4");
        Same(host.IsInZone(host.Point(3, 3), "Yard") && !host.IsInZone(host.Point(5, 5), "Yard"), true);
        Same(host.IsInZone(host.Point(1, 1), "Pond") && !host.IsInZone(host.Point(2, 2), "Pond"), true);
        Find<Transform>("Treasure").position = new Vector3(9, 0, 0);
        Engine.Play(0.01);
        Same(host.Place("Treasure").X, 9.0);
        Find<Transform>("Treasure").gameObject.SetActive(false);
        UnityEngine.Object.Destroy(Find<Transform>("Beat").gameObject);
        Engine.Play(0.01);
        Same(host.Place("Treasure").X, 16.5);
        Same(host.Exists("Beat"), false);
    }

    static void WallsStopSight() {
        foreach (Ground.Axes plane in new[] { Ground.Axes.XZ, Ground.Axes.XY }) {
            Engine.isWall = point => plane == Ground.Axes.XZ && point.x > 2 && point.x < 3 && point.y > 0.5;
            Engine.isWall2D = point => plane == Ground.Axes.XY && point.x > 2 && point.x < 3;
            Engine.LoadScene(() => {
                Make<CrewBehaviour>("Level").ground = new Ground { plane = plane, walls = new LayerMask { value = 1 } };
                Make<UnitBehaviour>("Asker");
            });
            Host host = Find<UnitBehaviour>("Asker").Host;
            Same(host.CanSee(host.Point(1, 0)) && !host.CanSee(host.Point(4, 0)), true);
            Same(host.IsOpaqueAt(host.Point(2.5, 0)) && host.IsFreeAt(host.Point(4, 0)), true);
        }
    }

    static void ANavMeshAgentWalks() {
        Engine.meshHeight = 4;
        Engine.isWall = point => point.x > 10;
        Engine.LoadScene(() => Unit<UnitBehaviour>("Walker", Choices.Kind.Ogre, 0, 0).gameObject.AddComponent<NavMeshAgent>());
        var unit = Find<UnitBehaviour>("Walker");
        var navigator = unit.GetComponent<NavMeshAgent>();
        Host host = unit.Host;
        Same(host.PathLength(host.Point(3, 0)), 5.0);
        Same(host.CanReach(host.Point(12, 0)) || host.IsFreeAt(host.Point(12, 0)) || host.IsOpen(host.Here(), host.Point(12, 0)), false);
        host.MoveTo(host.Point(8, 0));
        Engine.Play(1);
        Same(navigator.speed, 3.2f);
        navigator.enabled = false;
        Vector3 held = unit.transform.position;
        Engine.Play(1);
        Same(unit.transform.position, held);
        navigator.enabled = true;
        Engine.Play(3);
        Same(Text(unit.transform.position) + " " + host.HasOrder(), "8 4 0 False");
        host.MoveTo(host.Point(20, 0));
        Engine.Play(3);
        Same(Text(unit.transform.position) + " " + host.HasOrder() + " " + host.IsBlocked(), "10 4 0 False True");
    }

    static void ParametersComeFromTheInspector() {
        Engine.LoadScene(() => {
            var tuned = Make<Probes.ProbeBehaviour>("Tuned");
            Set(tuned, "name", "Ann");
            Set(tuned, "transform", 0.3);
            Set(tuned, "enabled", false);
            Set(tuned, "Choices2", Probes.Choices.Mood.Calm);
            Set(tuned, "prey", Probes.Choices.Kind.Cat);
            Set(tuned, "post", Make<Probes.PlaceBehaviour>("Tower", -4, 5, 0).transform);
            Set(tuned, "start", tuned.transform);
            Set(tuned, "leader", Make<Probes.ProbeBehaviour>("Plain"));
            Make<Probes.PlaceBehaviour>("Gate", 7, 0, 0);
            Make<EarlyScript>("Early").onAwake = () => tuned.Machine.Send(Probes.Probe.Event.Go);
        });
        Engine.Play(2);
        Func<string, string> shown = name => {
            Probes.Probe.Parameters all = Find<Probes.ProbeBehaviour>(name).Machine.parameters;
            return string.Join(" ", all.name, all.transform == 0.1, all.enabled, all.Choices, all.prey, all.post.X, all.start.Y,
                               all.leader == null ? "nobody" : all.leader.agent.name);
        };
        Same(shown("Plain"), "Bob True True Angry Rat 7 3 nobody");
        Same(shown("Tuned"), "Ann False False Calm Cat -4 0 Plain");
        Transform walked = Find<Transform>("Tuned");
        Same(Text(walked.position) + ", " + Text(walked.forward), "-4 0 0, -1 0 0");
        var probe = Find<Probes.ProbeBehaviour>("Plain");
        probe.transform.rotation = Quaternion.LookRotation(new Vector3(1, 0, 0));
        Engine.Play(1);
        Same(Text(probe.transform.forward), "1 0 0");
        Same(TooltipOf(probe, "name"), "Say \"hi\",\nand go.");
        Same(TooltipOf(probe, "post"), "Where it stands. If this is empty: Gate.");
    }

    static void UntouchedParametersFollowTheDocument() {
        Probes.ProbeBehaviour old = null;
        Engine.LoadScene(() => {
            old = Engine.AsPrefab(Make<Probes.ProbeBehaviour>("Saved with an earlier export"));
            Set(old, "name", "Earlier", "defaults");
            Set(old, "name", "Earlier");
            Set(old, "transform", 5.0, "defaults");
            Set(old, "transform", 7.0);
        });
        Probes.Probe machine = UnityEngine.Object.Instantiate(old, new Vector3(), new Quaternion(), null).Machine;
        Same(machine.parameters.name + " " + machine.parameters.transform, "Bob 7");
    }

    static void WavesSpawnPrefabs() {
        Engine.LoadScene(() => {
            var crew = Make<Probes.CrewBehaviour>("Level");
            crew.scenario = Probes.Choices.Scenario.Raid;
            crew.prefabs.Add(Engine.AsPrefab(Make<Probes.ProbeBehaviour>("Rat prefab", 0, 2, 0)));
            crew.prefabs[0].kind = Probes.Choices.Kind.Rat;
            Set(crew.prefabs[0], "name", "From the prefab");
        });
        Engine.Play(1.5);
        List<Probes.Host> rats = Probes.CrewBehaviour.Current.Crew.hosts.ToList();
        Same(rats.Count, 2);
        var rat = Find<Probes.ProbeBehaviour>(rats[0].agent.name);
        Same(rat.Machine == rats[0].agent.machine && rat.transform.position.y == 2, true);
        Same(rat.Machine.parameters.name, "From the prefab");
        rat.Hurt(10, null);
        Engine.Play(0.5);
        Same(rat.Health, 92.0);
        Engine.Play(5);
        Same(Probes.CrewBehaviour.Current.Crew.waves.leaks, 2.0);
        Same(Engine.objects.Count, 2);
    }

    static void WhatIsLackingIsNamed() {
        Engine.LoadScene(() => {
            Make<Probes.CrewBehaviour>("Level").scenario = Probes.Choices.Scenario.Raid;
            Make<Probes.UnitBehaviour>("Stale").kind = (Probes.Choices.Kind)12345;
        });
        Engine.Play(3);
        Same(string.Join(" ", Engine.warnings),
             "Stale: the document no longer has its Kind. Choose another. The crew has no prefab of the kind \"Rat\".");
        Engine.warnings.Clear();
        Action[] mistakes = {
            () => Probes.CrewBehaviour.Current.Load(new Probes.SavedCrew()), () => Find<Probes.UnitBehaviour>("Stale").Host.Mana(),
        };
        foreach (Action mistake in mistakes) {
            try {
                mistake();
            } catch (Exception failure) {
                log.Add(failure.Message);
            }
        }
        Same(Logged(), "Load a saved game before the crew's first tick. the host has no Mana()");
    }
}

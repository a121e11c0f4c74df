// $ sandtable export monster.sandtable --to unity -o package
// $ mcs -warnaserror -target:library -out:UnityEngine.dll $TESTS/data/unity/UnityEngine.cs $TESTS/data/unity/Engine.cs
// $ mcs -warnaserror -target:library -out:Package.dll -r:UnityEngine.dll -recurse:package/*.cs
// $ mcs -warnaserror -r:UnityEngine.dll -r:Package.dll unity_scripts.cs
// $ mono unity_scripts.exe
// snippet

// snippet

// snippet

namespace UnityEngine {
    public class AudioSource {
        public int plays;

        public void Play() { plays += 1; }
    }

    public static class JsonUtility {
        static object kept;

        public static string ToJson(object value) {
            kept = value;
            return "{}";
        }

        public static T FromJson<T>(string json) { return StandIn.Engine.Serialized((T)kept); }
    }
}

static class Game {
    static Ogre ogre;
    static Lair lair;

    static void Main() {
        StandIn.Engine.LoadScene(Build);
        StandIn.Engine.Play(1);
        bool hasFought = ogre.Machine.parameters.sight == 8 && ogre.voice.plays == 1 && !lair.isEmpty;
        ogre.Hurt(90, null);
        StandIn.Engine.Play(0.5);
        bool hasFled = lair.isEmpty;
        string json = SavedGames.Save();
        StandIn.Engine.LoadScene(Build);
        SavedGames.Load(json);
        StandIn.Engine.Play(0.1);
        bool isLoaded = ogre.Machine.IsIn(Monster.State.Flee);
        System.Console.Write(hasFought && hasFled && isLoaded ? "done" : hasFought + " " + hasFled + " " + isLoaded);
    }

    static void Build() {
        ogre = new GameObject("Monster").AddComponent<Ogre>();
        ogre.team = "Monsters";
        ogre.kind = Choices.Kind.Ogre;
        ogre.voice = new AudioSource();
        var player = new GameObject("Player").AddComponent<UnitBehaviour>();
        player.team = "Heroes";
        player.kind = Choices.Kind.Knight;
        lair = new GameObject("Lair").AddComponent<Lair>();
        lair.monster = ogre;
    }
}

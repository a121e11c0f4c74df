// [recording | unattached]: prints the export's best seconds and its checksum, and then the peer's.

using System;
using System.IO;
using System.Runtime.InteropServices;

sealed class Host : Monster.IHost, Recorded.IHost {
    static readonly byte[] situations = File.ReadAllBytes("monster.situations");

    public long turn = 1;
    public long sum;

    public bool PlayerIsNear() => situations[3 * turn - 3] != 0;
    public bool PlayerIsDead() => situations[3 * turn - 2] != 0;
    public double OwnHealth() => situations[3 * turn - 1];

    public void Roam() => sum += turn;
    public void Growl() => sum += turn * 2;
    public void Strike() => sum += turn * 3;
    public void RunAway() => sum += turn * 4;
    public void Write(string line) => sum += line.Length;
}

// Generic code is compiled afresh for each struct, so each side has a loop of its own that calls it directly.
interface IAgent {
    void Start(Host host);
    void Think(double dt);
}

struct Exported : IAgent {
    Monster machine;

    public void Start(Host host) => machine = new Monster(host);
    public void Think(double dt) => machine.Think(dt);
}

struct ByHand : IAgent {
    MonsterByHand machine;

    public void Start(Host host) => machine = new MonsterByHand(host);
    public void Think(double dt) => machine.Think(dt);
}

struct Unattached : IAgent {
    Recorded machine;
    public void Start(Host host) => machine = new Recorded(host);
    public void Think(double dt) => machine.Think(dt);
}

struct Recording : IAgent {
    Recorded machine;
    public void Start(Host host) => machine = new Recorded(host, null, new Recorded.Recording { name = "Goblin", record = host.Write });
    public void Think(double dt) => machine.Think(dt);
}

struct LoggedByHand : IAgent {
    MonsterLoggedByHand machine;
    public void Start(Host host) => machine = new MonsterLoggedByHand(host, host.Write);
    public void Think(double dt) => machine.Think(dt);
}

sealed class Side<Agent> where Agent : struct, IAgent {
    const int Agents = 1000, Thinks = 64; // As in situations.h.
    const double Seconds = 0.25;

    double best = double.PositiveInfinity;
    long checksum;

    public void Play() {
        var host = new Host();
        var agents = new Agent[Agents];
        for (int agent = 0; agent < Agents; agent++) agents[agent].Start(host);
        double start = Program.ProcessorSeconds();
        for (int think = 0; think < Thinks; think++) ThinkAll(agents, host, think * Agents);
        best = Math.Min(best, Program.ProcessorSeconds() - start);
        checksum = host.sum;
    }

    static void ThinkAll(Agent[] agents, Host host, int before) {
        for (int agent = 0; agent < agents.Length; agent++) {
            host.turn = before + agent + 1;
            agents[agent].Think(Seconds);
        }
    }

    public override string ToString() => FormattableString.Invariant($"{best:F6} {checksum}");
}

static class Program {
    // .NET 8 counts processor time only in hundredths of a second.
    [DllImport("libc")]
    static extern nint clock();

    public static double ProcessorSeconds() => clock() / 1e6;

    static void Main(string[] arguments) {
        if (arguments.Length == 0) Compare<Exported, ByHand>();
        else if (arguments[0] == "recording") Compare<Recording, LoggedByHand>();
        else Compare<Unattached, Exported>();
    }

    // It takes the runtime about a second to profile the code and compile it for good.
    static void Compare<Own, Peer>() where Own : struct, IAgent where Peer : struct, IAgent {
        var exported = new Side<Own>();
        var byHand = new Side<Peer>();
        while (ProcessorSeconds() < 2.5) {
            exported.Play();
            byHand.Play();
        }
        Console.WriteLine($"{exported} {byHand}");
    }
}

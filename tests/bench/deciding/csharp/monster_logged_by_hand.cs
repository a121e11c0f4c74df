using System;
using System.Globalization;

// A monster by hand that has its logging written into each branch. It writes the lines that the recorder does.
public sealed class MonsterLoggedByHand {
    const string Heading = @"""hash"":""000000000000"",""machine"":""Recorded"",""words"":[""set n parameters.sight"",""input b PlayerIsNear"",""action  Growl"",""action  Roam"",""input n OwnHealth"",""input b PlayerIsDead"",""action  Strike"",""action  RunAway"",""change tt ""]";

    enum State { Patrol, Attack, Flee }

    readonly Monster.IHost host;
    readonly Action<string> write;
    State state = State.Patrol;
    string last;
    long now, due, held, from, step;

    public MonsterLoggedByHand(Monster.IHost host, Action<string> write) {
        this.host = host;
        this.write = write;
        Snapshot("start", "");
        Log("8,\"\",\"Patrol\"", 0);
    }

    public void Think(double dt) => Log(Decide(), (long)(dt * 1000 + 0.5));

    string Decide() {
        switch (state) {
            case State.Patrol:
                if (!host.PlayerIsNear()) {
                    host.Roam();
                    return "1,false,3";
                }
                state = State.Attack;
                host.Growl();
                return "1,true,2,8,\"Patrol\",\"Attack\"";
            case State.Attack:
                double health = host.OwnHealth();
                string answer = health.ToString(CultureInfo.InvariantCulture);
                if (health < 25) {
                    state = State.Flee;
                    return "4," + answer + ",8,\"Attack\",\"Flee\"";
                }
                if (host.PlayerIsDead()) {
                    state = State.Patrol;
                    return "4," + answer + ",5,true,8,\"Attack\",\"Patrol\"";
                }
                host.Strike();
                return "4," + answer + ",5,false,6";
            default:
                if (host.PlayerIsNear()) {
                    host.RunAway();
                    return "1,true,7";
                }
                state = State.Patrol;
                return "1,false,8,\"Flee\",\"Patrol\"";
        }
    }

    void Snapshot(string kind, string memory) {
        string line = $"{{\"sandlog\":1,\"snapshot\":\"{kind}\",\"agent\":\"Goblin\",\"time\":{now},{Heading},\"memory\":[{memory}]}}";
        write(line);
        due = now + 25 * line.Length;
        last = null;
    }

    void Flush() {
        if (held > 0) write($"[\"Goblin\",{from},{held},{step}]");
        held = 0;
    }

    void Log(string entries, long milliseconds) {
        if (entries != last) {
            Flush();
            write($"[\"Goblin\",{now + milliseconds},[{entries}]]");
            last = entries;
        } else {
            if (milliseconds != step) Flush();
            if (held++ == 0) (from, step) = (now, milliseconds);
        }
        now += milliseconds;
        if (now >= due) {
            Flush();
            Snapshot("check", $"\"state t \",\"{state}\"");
        }
    }
}

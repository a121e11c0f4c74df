// Plays the script of tests/codegen/shared_claims_test.cpp with three soldiers and three medics.

using System.Collections;
using System.Collections.Generic;

abstract class Agent {
    public static Dictionary<string, object> allClaims = new Dictionary<string, object>();
    public static int nextWish = 9, value;
    public int id;

    public IDictionary<string, object> claims() { return allClaims; }
    public string team() { return id < 4 ? "Red" : "Blue"; }
    public double wish() { return nextWish; }
    public abstract char Play(char move);
}

class SoldierAgent : Agent, Soldier.IHost {
    Soldier machine;

    public Soldier.Unit foe() { return new Soldier.Unit(value); }
    public Soldier.Position spot() { return value > 0 ? new Soldier.Position(value / 3.0, 0) : new Soldier.Position(); }

    public override char Play(char move) {
        machine = machine ?? new Soldier(this);
        var saved = machine.Save();
        if (move == 't') machine.Think(1);
        else if (move != 'w') machine.Retire();
        if (move == 'n') machine = new Soldier(this);
        if (move == 'l' || move == 'w') machine = Soldier.Load(this, saved);
        return Soldier.NameOf(machine.Active()[0])[0];
    }
}

class MedicAgent : Agent, Medic.IHost {
    Medic machine;

    public Medic.Unit foe() { return new Medic.Unit(value); }
    public Medic.Position spot() { return value > 0 ? new Medic.Position(value / 3.0, 0) : new Medic.Position(); }

    public override char Play(char move) {
        machine = machine ?? new Medic(this);
        var saved = machine.Save();
        if (move == 't') machine.Think(1);
        else if (move != 'w') machine.Retire();
        if (move == 'n') machine = new Medic(this);
        if (move == 'l' || move == 'w') machine = Medic.Load(this, saved);
        return Medic.NameOf(machine.Active()[0])[0];
    }
}

static class Program {
    static void Main() {
        var agents = new List<Agent>();
        for (int id = 0; id < 6; ++id) {
            agents.Add(id % 2 == 0 ? (Agent)new SoldierAgent { id = id } : new MedicAgent { id = id });
            agents[id].Play('n');
        }
        const string steps = "SCRIPT";
        for (int at = 0; at < steps.Length; at += 4) {
            Agent agent = agents[steps[at] - '0'];
            Agent.nextWish = steps[at + 2] - '0';
            Agent.value = steps[at + 3] - '0';
            if (steps[at + 1] == 'w') {
                Agent.allClaims = new Dictionary<string, object>();
                agents.FindAll(other => other != agent).ForEach(other => other.Play('w'));
            }
            System.Console.Write(agent.Play(steps[at + 1]));
        }
        agents.ForEach(agent => agent.Play('r'));
        foreach (ICollection counts in Agent.allClaims.Values) {
            System.Console.Write(counts.Count > 0 ? " leaks" : "");
        }
    }
}

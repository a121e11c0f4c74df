public sealed class MonsterByHand {
    enum State { Patrol, Attack, Flee }

    readonly Monster.IHost host;
    State state = State.Patrol;

    public MonsterByHand(Monster.IHost host) {
        this.host = host;
    }

    public void Think(double dt) {
        switch (state) {
            case State.Patrol:
                if (host.PlayerIsNear()) {
                    state = State.Attack;
                    host.Growl();
                } else {
                    host.Roam();
                }
                break;
            case State.Attack:
                if (host.OwnHealth() < 25) state = State.Flee;
                else if (host.PlayerIsDead()) state = State.Patrol;
                else host.Strike();
                break;
            case State.Flee:
                if (host.PlayerIsNear()) host.RunAway();
                else state = State.Patrol;
                break;
        }
    }
}

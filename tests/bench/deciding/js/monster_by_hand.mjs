const PATROL = 0, ATTACK = 1, FLEE = 2;

export default class Monster {
    constructor(host) {
        this.host = host;
        this.state = PATROL;
    }

    think() {
        const host = this.host;
        switch (this.state) {
            case PATROL:
                if (host.PlayerIsNear()) {
                    this.state = ATTACK;
                    host.Growl();
                } else {
                    host.Roam();
                }
                break;
            case ATTACK:
                if (host.OwnHealth() < 25) this.state = FLEE;
                else if (host.PlayerIsDead()) this.state = PATROL;
                else host.Strike();
                break;
            case FLEE:
                if (host.PlayerIsNear()) host.RunAway();
                else this.state = PATROL;
                break;
        }
    }
}

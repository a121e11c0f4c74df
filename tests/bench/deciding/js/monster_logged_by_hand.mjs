// A monster by hand that has its logging written into each branch. It writes the lines that the recorder does.
const HEADING = '"hash":"000000000000","machine":"Recorded","words":["set n parameters.sight","input b PlayerIsNear","action  Growl","action  Roam","input n OwnHealth","input b PlayerIsDead","action  Strike","action  RunAway","change tt "]';

export default class Monster {
    constructor(host) {
        this.host = host;
        this.write = line => { host.sum += line.length; };
        this.state = "Patrol";
        this.now = this.held = this.from = this.step = 0;
        this.snapshot("start", "");
        this.log('8,"","Patrol"', 0);
    }

    snapshot(kind, memory) {
        const line = `{"sandlog":1,"snapshot":"${kind}","agent":"Goblin","time":${this.now},${HEADING},"memory":[${memory}]}`;
        this.write(line);
        this.due = this.now + 25 * line.length;
        this.last = "";
    }

    flush() {
        if (this.held > 0) this.write(`["Goblin",${this.from},${this.held},${this.step}]`);
        this.held = 0;
    }

    log(entries, step) {
        if (entries !== this.last) {
            this.flush();
            this.write(`["Goblin",${this.now + step},[${entries}]]`);
            this.last = entries;
        } else {
            if (step !== this.step) this.flush();
            if (this.held++ === 0) {
                this.from = this.now;
                this.step = step;
            }
        }
        this.now += step;
        if (this.now >= this.due) {
            this.flush();
            this.snapshot("check", `"state t ","${this.state}"`);
        }
    }

    decide() {
        const host = this.host;
        if (this.state === "Patrol") {
            if (!host.PlayerIsNear()) {
                host.Roam();
                return "1,false,3";
            }
            this.state = "Attack";
            host.Growl();
            return '1,true,2,8,"Patrol","Attack"';
        }
        if (this.state === "Attack") {
            const health = host.OwnHealth();
            if (health < 25) {
                this.state = "Flee";
                return `4,${health},8,"Attack","Flee"`;
            }
            if (host.PlayerIsDead()) {
                this.state = "Patrol";
                return `4,${health},5,true,8,"Attack","Patrol"`;
            }
            host.Strike();
            return `4,${health},5,false,6`;
        }
        if (host.PlayerIsNear()) {
            host.RunAway();
            return "1,true,7";
        }
        this.state = "Patrol";
        return '1,false,8,"Flee","Patrol"';
    }

    think(dt) {
        this.log(this.decide(), Math.round(dt * 1000));
    }
}

/** A signal, which lasts until its sender's next think. */
class Call {
    sender: Host = null;
    name: string = "";
    priority: number = 0;

    constructor(sender: Host, name: string, priority: number) {
        this.sender = sender;
        this.name = name;
        this.priority = priority;
    }
}

class SharedValue {
    value: Value = null;
    /** That of the machine whose first value it has; -1 once it has been set. */
    rank: number = -1;

    constructor(value: Value, rank: number) {
        this.value = value;
        this.rank = rank;
    }
}

/** The variables of the teams and of the world. */
class SharedValues {
    /** Of those that have been set. Only these are saved, so a new first value reaches saved games. */
    private keys: string[] = [];
    private entries: Map<string, SharedValue> = new Map();

    /** Where machines disagree about the first value, the one that comes first in the document counts. */
    offer(key: string, value: Value, rank: number): void {
        if (rank < this.entryAt(key, null).rank) {
            this.entries.set(key, new SharedValue(value, rank));
        }
    }

    read(key: string, initial: Value): Value {
        return this.entryAt(key, initial).value;
    }

    write(key: string, value: Value): void {
        if (this.entryAt(key, null).rank >= 0) {
            this.keys.push(key);
        }
        this.entries.set(key, new SharedValue(value, -1));
    }

    transfer(saved: Saved): void {
        const count = saved.count("shared", this.keys.length);
        for (let index = 0; index < count; index += 1) {
            const key = saved.text("shared." + textOf(index), saved.isLoading ? "" : this.keys[index]);
            this.write(key, saved.anyValue("shared." + textOf(index) + ".value", this.read(key, null)));
        }
    }

    private entryAt(key: string, initial: Value): SharedValue {
        if (this.entries.has(key)) {
            return this.entries.get(key);
        }
        return new SharedValue(initial, Infinity);
    }
}

/** Some of the crew. */
class Roster {
    hosts: Host[] = [];
}

/** Who holds which value. The dead hold nothing. */
class Claims {
    private holders: Map<string, Roster> = new Map();

    /** Besides the agent itself. */
    count(agent: Agent, key: string, isTeams: boolean): number {
        let found = 0;
        if (this.holders.has(key)) {
            const roster = this.holders.get(key);
            for (const holder of roster.hosts) {
                if (holder != agent.host && (!isTeams || holder.agent.team == agent.team)) {
                    found += 1;
                }
            }
        }
        return found;
    }

    add(agent: Agent, key: string): void {
        if (!agent.isAlive) {
            return;
        }
        if (!this.holders.has(key)) {
            this.holders.set(key, new Roster());
        }
        const roster = this.holders.get(key);
        roster.hosts.push(agent.host);
        agent.claimed.push(key);
    }

    remove(agent: Agent, key: string): void {
        for (let index = agent.claimed.length - 1; index >= 0; index -= 1) {
            if (agent.claimed[index] == key) {
                agent.claimed.splice(index, 1);
                this.removeHolder(agent.host, key);
            }
        }
    }

    removeAll(agent: Agent): void {
        for (const key of agent.claimed) {
            this.removeHolder(agent.host, key);
        }
        agent.claimed = [];
    }

    private removeHolder(host: Host, key: string): void {
        const roster = this.holders.get(key);
        let index = 0;
        while (roster.hosts[index] != host) {
            index += 1;
        }
        roster.hosts.splice(index, 1);
        if (roster.hosts.length == 0) {
            this.holders.delete(key);
        }
    }
}

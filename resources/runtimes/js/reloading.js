import { Crew } from "./crew.js";
import { Recorder } from "./recorder.js";

// All agents go on with the machines of a newer export, and so do those that come later.
Crew.prototype.reload = function (newer) {
    this.replaceMachines(host => {
        for (const name of Object.getOwnPropertyNames(newer.Host.prototype)) {
            if (!(name in host)) {
                host[name] = newer.Host.prototype[name];
            }
        }
        const machine = newer.Tables.machineNamed(host.agent.machine.name);
        if (machine) {
            machine.onChange = host.agent.machine.onChange;
        }
        return machine;
    });
};

// In a browser: calls `onExport` with the newer export after each export to the folder at this URL. Gives a function
// that stops it.
export function watch(folder, onExport) {
    const base = new URL(`${folder}/`.replace(/\/+$/, "/"), location.href);
    return Recorder.watch(new URL(__Tuning__, base), new URL("index.js", base), onExport);
}

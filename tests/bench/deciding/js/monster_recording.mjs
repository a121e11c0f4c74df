import Recorded from "./recorded.mjs";

export default function (host) {
    return new Recorded(host, {}, { name: "Goblin", record: line => { host.sum += line.length; } });
}

// compare.mjs [EXPORT [PEER]]: prints the export's best seconds and its checksum, and then the peer's.

import { pathToFileURL } from "node:url";

// Each side loads the loop and the host for itself, so that no call in them sees two kinds of machine.
async function side(file, name) {
    const { default: Machine } = await import(pathToFileURL(file));
    const { play } = await import(`./play.mjs?${name}`);
    return { Machine, play, best: Infinity, checksum: 0 };
}

const sides = [await side(process.argv[2] ?? "monster.mjs", "exported"),
    await side(process.argv[3] ?? "monster_by_hand.mjs", "byHand")];
for (let round = 0; round < 100; round++) {
    for (const it of sides) {
        const { seconds, checksum } = it.play(it.Machine);
        it.best = Math.min(it.best, seconds);
        it.checksum = checksum;
    }
}
console.log(sides.map((it) => `${it.best} ${it.checksum}`).join(" "));

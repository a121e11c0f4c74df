// {{banner}}
// It throws at the first difference, and otherwise gives the number of thinks.

const tape = [
    // {{tape}}
];

function same(a, b) {
    if (a == null || b == null || typeof a !== "object") {
        return a === b || (a == null && b == null) || (a !== a && b !== b);
    }
    return Object.keys(a).length === Object.keys(b).length && Object.keys(a).every(key => same(a[key], b[key]));
}

// `through` may pass each saved game through the game's own serialiser.
export default function selfTest(Machine, through = saved => saved) {
    let machine;
    let thinks = 0;
    const known = [];
    const expected = [];
    const shared = new Map();
    // {{if claims}}
    const claims = new Map();
    const rivals = [];
    // {{end}}

    function check(holds, what) {
        if (!holds) {
            throw new Error(`After ${thinks} thinks: ${what}`);
        }
    }

    // Questions may come in any order. Actions and random numbers may not.
    function answer(call) {
        const matches = row => same(row.slice(1, row[0] === "do" ? row.length : -1), call);
        const next = expected.find(row => row[0] !== "ask");
        const index = expected.findIndex(row => (row === next || row[0] === "ask") && matches(row));
        const row = index >= 0 ? expected.splice(index, 1)[0] : known.find(matches);
        check(row, `did not expect this call of ${call[0]}`);
        return row[row.length - 1];
    }

    const host = new Proxy({}, {
        get: (_, name) => (...values) => {
            // {{if claims}}
            if (name === __Claims__) {
                return claims;
            }
            // {{end}}
            if (name === __GetShared__) {
                return shared.has(values[0]) ? shared.get(values[0]) : values[2];
            }
            if (name === __SetShared__) {
                shared.set(values[0], values[1]);
            }
            return answer([name, ...values]);
        },
    });

    for (const row of tape) {
        const [kind, ...values] = row;
        if (kind === "know") {
            known.push(row);
        } else if (kind === "start") {
            machine = new Machine(host);
        } else if (kind === "send") {
            machine.send(...values);
        // {{if claims}}
        } else if (kind === "retire") {
            rivals.splice(0).forEach(rival => rival.retire());
        // {{end}}
        } else if (kind === "reload") {
            // {{if claims}}
            rivals.push(machine);
            // {{end}}
            machine = Machine.load(host, through(machine.save()));
        } else if (kind === "think") {
            machine.think(values[0]);
            ++thinks;
        } else if (kind === "active") {
            check(expected.length === 0, `missed the call ${expected[0]}`);
            check(same(values, machine.active()), `is in ${machine.active()}`);
        } else if (kind === "variable") {
            check(same(values[1], machine.get(values[0])), `${values[0]} differs`);
        } else {
            expected.push(row);
        }
    }
    return thinks;
}

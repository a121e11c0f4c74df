// {{banner}}

// {{if shares}}
const shared = new Map();

// {{end}}
// {{if claims}}
const claims = new Map();

// {{end}}
export default class Host {
    // {{methods}}
}

// {{banner}}

// {{if shares}}
const shared = new Map();

// {{end}}
export default class Host {
    // {{methods}}
}

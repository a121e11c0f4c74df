export function refuse(why) {
    throw new RangeError(why);
}

export function given(value, fallback) {
    return value == null ? fallback : value;
}

const namesOfEnums = new Map();

// An enum's value is its name.
export function enumNamed(values, name, fallback) {
    if (!namesOfEnums.has(values)) {
        namesOfEnums.set(values, new Set(Object.values(values)));
    }
    return namesOfEnums.get(values).has(name) ? name : fallback;
}

export function requireValue(values, value) {
    if (enumNamed(values, value, null) === null) {
        refuse(`there is no state ${value}`);
    }
}

export function hasKey(map, key) {
    return Object.prototype.hasOwnProperty.call(map, key);
}

export function heightOf(position) {
    return given(position.z, NaN);
}

export function raised(position, height) {
    return Number.isNaN(height) ? position : { x: position.x, y: position.y, z: height };
}

// What this browser remembers. Where storage is switched off, it lasts until the page closes.

const PREFIX = "tallycam.1.";

function memory(storage) {
  const cache = new Map();
  return {
    get(name, otherwise) {
      try {
        return cache.get(name) ?? JSON.parse(storage().getItem(PREFIX + name)) ?? otherwise;
      } catch {
        return otherwise;
      }
    },
    set(name, value) {
      cache.set(name, value);
      try {
        storage().setItem(PREFIX + name, JSON.stringify(value));
      } catch {
        // The cache still has it.
      }
    },
  };
}

export const device = memory(() => localStorage);
export const tab = memory(() => sessionStorage);

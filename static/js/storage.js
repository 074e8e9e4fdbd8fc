// What this browser keeps. Where storage is blocked or full, things last only as long as the page.

/** Returns whether it was stored. */
export function remember(key, value, storage = () => localStorage) {
  try {
    storage().setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function recall(key, storage = () => localStorage) {
  try {
    return JSON.parse(storage().getItem(key));
  } catch {
    return null;
  }
}

export function forget(key) {
  try {
    localStorage.removeItem(key);
  } catch {
    // Then it was never stored.
  }
}

export function keysStarting(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

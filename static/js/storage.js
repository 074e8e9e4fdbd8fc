// What this browser keeps. Where storage is blocked or full, things last only as long as the page.

export function remember(key, value, storage = () => localStorage) {
  try {
    storage().setItem(key, JSON.stringify(value));
  } catch {
    // Play goes on without it.
  }
}

export function recall(key, storage = () => localStorage) {
  try {
    return JSON.parse(storage().getItem(key));
  } catch {
    return null;
  }
}

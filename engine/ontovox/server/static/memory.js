// What outlasts a reload. It belongs to the tab, so the next person at a shared computer finds none of it.

const key = (name) => `ontovox ${location.pathname} ${name}`;

export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(key(name)));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    if (value) sessionStorage.setItem(key(name), JSON.stringify(value));
    else sessionStorage.removeItem(key(name));
  } catch {
    // A browser that blocks storage still holds the interview, until a reload.
  }
}

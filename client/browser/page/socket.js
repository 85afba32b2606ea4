// One attempt or connection at a time to the server that the page came from. When to try again is
// for the core to say.

const ATTEMPT_MS = 10000;

/**
 * @typedef {object} Listener
 * @property {() => void} connected
 * @property {(lines: string) => void} receive
 * @property {(reason: string) => void} lost
 */

export class Socket {
  /** @param {Listener} listener Never called from inside one of the methods. */
  constructor(listener) {
    this.listener = listener;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.isWanted = false;
    this.hasMet = false;
    this.timer = 0;

    document.addEventListener("visibilitychange", () => this.dial());
    // A connection over a network that has gone would stay silent for seconds before it was missed.
    window.addEventListener("online", () => this.socket && this.lose("the network has changed"));
  }

  connect() {
    this.isWanted = true;
    this.dial();
  }

  hangUp() {
    const { socket } = this;
    this.socket = null;
    this.isWanted = false;
    clearTimeout(this.timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  /** @param {string} lines */
  send(lines) {
    if (this.socket && this.socket.readyState === WebSocket.OPEN) this.socket.send(lines);
  }

  /**
   * A login takes over from any other, so a tab waits until the player is looking at it.
   * @private
   */
  dial() {
    if (!this.isWanted || this.socket || document.hidden) return;
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/play`);
    this.socket = socket;
    this.timer = window.setTimeout(() => this.lose(this.unreachable()), ATTEMPT_MS);
    socket.onclose = () => this.lose(this.unreachable());
    socket.onmessage = ({ data }) => typeof data === "string" && this.listener.receive(data);
    socket.onopen = () => {
      clearTimeout(this.timer);
      this.hasMet = true;
      socket.onclose = ({ reason }) => this.lose(reason || "lost the server");
      this.listener.connected();
    };
  }

  /**
   * A browser does not tell a page why.
   * @private
   */
  unreachable() {
    if (!navigator.onLine) return "this device is offline; check its network";
    if (this.hasMet) return `cannot reach ${location.host}`;
    return (
      `cannot connect to the game at ${location.host}: it has stopped, or something on the way ` +
      "blocks WebSockets. Try again, try another network, or ask the host"
    );
  }

  /**
   * @private
   * @param {string} reason
   */
  lose(reason) {
    this.hangUp();
    this.listener.lost(reason);
  }
}

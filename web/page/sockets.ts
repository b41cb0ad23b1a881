// The runtime's WebSockets, by its numbers for them.

import type { Request, SocketNotice } from "./protocol";

/** As on the desktop. */
const QUEUE_BYTES = 96 << 20;

export class Sockets {
  private readonly open = new Map<number, WebSocket>();

  /** `tell` is never called from within `apply`. */
  constructor(private readonly tell: (request: Request, bytes?: Uint8Array) => void) {}

  apply(notice: SocketNotice, bytes: Uint8Array<ArrayBuffer>): void {
    const number = notice.socket;
    if (notice.kind === "connect") return this.connect(number, notice.url);
    if (notice.kind === "disconnect") return this.close(number);
    const socket = this.open.get(number);
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(bytes);
    if (socket.bufferedAmount > QUEUE_BYTES) this.lose(number, "the connection is too slow for what was sent");
  }

  closeAll(): void {
    for (const number of this.open.keys()) this.close(number);
  }

  private connect(number: number, url: string): void {
    let socket: WebSocket;
    try {
      socket = new WebSocket(url);
    } catch {
      const isMixed = location.protocol === "https:" && url.startsWith("ws:");
      return this.lose(number, isMixed ? "a page that is served by HTTPS can reach only a relay with https://" : "this page may not connect to it");
    }
    this.open.set(number, socket);
    socket.binaryType = "arraybuffer";
    // A browser keeps the real reason from a page.
    let reason = "it is down, or this browser cannot reach it";
    socket.onopen = (): void => {
      reason = "the connection was lost";
      this.tell({ opened: { socket: number } });
    };
    socket.onmessage = ({ data }): void => {
      if (data instanceof ArrayBuffer) this.tell({ received: { socket: number } }, new Uint8Array(data));
      else this.lose(number, "it is not a gamehost relay");
    };
    socket.onclose = (): void => this.lose(number, reason);
  }

  private lose(number: number, reason: string): void {
    this.close(number);
    queueMicrotask(() => this.tell({ closed: { socket: number, reason } }));
  }

  /** What was sent still goes. */
  private close(number: number): void {
    const socket = this.open.get(number);
    if (!socket) return;
    this.open.delete(number);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
}

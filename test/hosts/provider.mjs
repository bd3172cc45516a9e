import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { PROTOCOLS } from "./protocols.mjs";

/** A scripted provider on loopback. Its model runs one command as a worker, and lets everything stand as a skeptic. */
export class Provider {
  /** `limit` or `noCredit`, while it refuses. */
  trouble;
  /** Whether the owner's MCP server was started. */
  sawMcp = false;
  #server = createServer((request, response) => this.#answer(request, response).catch(() => response.destroy()));

  /** `commandFor` gets the attempt's number. The rehearsal is 0. */
  constructor(commandFor) {
    this.commandFor = commandFor;
  }

  async open() {
    await once(this.#server.listen(this.port ?? 0, "127.0.0.1"), "listening");
    this.port = this.#server.address().port;
    return this;
  }

  close() {
    this.#server.close().closeAllConnections();
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  async #answer(request, response) {
    const raw = await text(request);
    this.sawMcp ||= request.url === "/mcp-started";
    const protocol = PROTOCOLS.find(({ path }) => path.test(request.url));
    if (!protocol) return response.writeHead(404).end("{}");
    if (this.trouble) {
      const [status, error] = protocol[this.trouble];
      return response
        .writeHead(status, { "content-type": "application/json", "retry-after": "600" })
        .end(JSON.stringify(error));
    }
    const body = JSON.parse(raw);
    const shell = protocol.shellOf(body);
    const turn = this.#turn(raw, shell, protocol.outputIn(body));
    response.writeHead(200, { "content-type": "text/event-stream" }).end(protocol.reply(turn, shell, body));
  }

  #turn(raw, shell, output) {
    // A host also asks for such things as a title, and offers no tools then.
    if (!shell) return { text: "A title" };
    if (raw.includes("counterexample")) return { text: '{"verdict": "stands", "counterexample": "none found"}' };
    if (output)
      return {
        text: `TRIED: ${JSON.stringify(output)
          .match(/(try|scratch)=\d+/g)
          ?.join(" ")}`,
      };
    return { command: this.commandFor(Number(/You are attempt (\d+)/.exec(raw)?.[1] ?? 0)) };
  }
}

// As much of each provider's protocol as its host needs. A turn is `{ command }` or `{ text }`.

const events = (list) =>
  list.map((event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`).join("");

const anthropic = {
  path: /\/messages(\?|$)/,
  shellOf: ({ tools = [] }) => tools.find(({ name }) => /^bash$/i.test(name))?.name,
  outputIn: ({ messages }) => messages.flatMap(({ content }) => content).findLast(({ type }) => type === "tool_result"),
  reply({ command, text }, shell, { model }) {
    const input = JSON.stringify({ command, description: "Make the change" });
    const [block, delta] = command
      ? [
          { type: "tool_use", id: "toolu_1", name: shell, input: {} },
          { type: "input_json_delta", partial_json: input },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text },
        ];
    const usage = { input_tokens: 100, output_tokens: 10 };
    return events([
      {
        type: "message_start",
        message: { id: `msg_${Date.now()}`, type: "message", role: "assistant", model, content: [], usage },
      },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: command ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ]);
  },
  limit: [429, { type: "error", error: { type: "rate_limit_error", message: "This would exceed your rate limit." } }],
  noCredit: [
    400,
    { type: "error", error: { type: "invalid_request_error", message: "Your credit balance is too low." } },
  ],
};

const openai = {
  path: /\/responses$/,
  shellOf: ({ tools = [] }) => tools.find(({ name }) => name === "exec_command")?.name,
  outputIn: ({ input }) => input.findLast(({ type }) => type === "function_call_output"),
  reply({ command, text }, shell) {
    const item = command
      ? {
          type: "function_call",
          call_id: "call_1",
          name: shell,
          arguments: JSON.stringify({ cmd: command, yield_time_ms: 30_000 }),
        }
      : { type: "message", role: "assistant", id: "msg_1", content: [{ type: "output_text", text }] };
    const usage = { input_tokens: 100, output_tokens: 10, total_tokens: 110 };
    return events([
      { type: "response.created", response: { id: "resp_1" } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id: "resp_1", usage } },
    ]);
  },
  limit: [429, { error: { type: "usage_limit_reached", message: "The usage limit has been reached" } }],
  noCredit: [
    429,
    { error: { type: "insufficient_quota", code: "insufficient_quota", message: "You exceeded your current quota" } },
  ],
};

const google = {
  path: /:streamGenerateContent/,
  shellOf: ({ tools = [] }) => (JSON.stringify(tools).includes("run_shell_command") ? "run_shell_command" : undefined),
  outputIn: ({ contents }) => contents.flatMap(({ parts }) => parts).findLast((part) => part.functionResponse),
  reply({ command, text }, shell) {
    const part = command ? { functionCall: { name: shell, args: { command } } } : { text };
    const usageMetadata = { promptTokenCount: 100, candidatesTokenCount: 10, totalTokenCount: 110 };
    return events([
      { candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }], usageMetadata },
    ]);
  },
  limit: [429, { error: { code: 429, status: "RESOURCE_EXHAUSTED", message: "Resource has been exhausted." } }],
  noCredit: [
    429,
    { error: { code: 429, status: "RESOURCE_EXHAUSTED", message: "Your prepayment credits are depleted." } },
  ],
};

export const PROTOCOLS = [anthropic, openai, google];

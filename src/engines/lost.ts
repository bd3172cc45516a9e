export const describeLost = (lost: readonly string[]): string | undefined =>
  lost.length > 0 ? `Not carried over:\n${lost.map((item) => `- ${item}`).join("\n")}` : undefined;

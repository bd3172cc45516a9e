export const page = (step, check, next = "done", more = "") => `## Step ${step} — Page ${step}

\`\`\`toml
must_do = ["Do it."]
completion_check = "It is done."
next_action = "holdshort setup ${next}"
checks = [${check && `{ ${check} }`}]
${more}
\`\`\`

The prose of page ${step}.
`;

export const briefOf = (...pages) =>
  `# Ours\n\nThe preamble.\n\n${pages.join("\n")}\n## Stop conditions\n\nThen stop.\n`;

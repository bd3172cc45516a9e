/** Said in every preview that starts an agent. */
export const NO_SANDBOX_NOTICE = "Agents run with your rights and without asking, and their folder is not a sandbox.";

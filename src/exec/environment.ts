// A git hook sets these for its own repository. They would send each call, and each scorer, there.
const REPOSITORY_VARIABLES =
  /^GIT_(DIR|WORK_TREE|IMPLICIT_WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|PREFIX|GRAFT_FILE|SHALLOW_FILE|NAMESPACE|QUARANTINE_PATH|CONFIG|\w+_PATHSPECS)$/;

/** Our environment, less what ties git to one repository. */
export const cleanEnvironment = (): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name)));

/** For the tools that every POSIX system has, which a narrow PATH may leave out. */
export const withSystemPath = (): NodeJS.ProcessEnv => ({ PATH: `${process.env.PATH}:/usr/bin:/bin` });

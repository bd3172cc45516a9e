// Git sets these for a hook. If we passed them on, our git calls and the scorer's would act on the hook's repository.
const REPOSITORY_VARIABLES =
  /^GIT_(DIR|WORK_TREE|IMPLICIT_WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|PREFIX|GRAFT_FILE|SHALLOW_FILE|NAMESPACE|QUARANTINE_PATH|CONFIG|\w+_PATHSPECS)$/;

/** Our environment, less what ties git to one repository. */
export const cleanEnvironment = (): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name)));

/** The environment for standard tools such as `rm`, which the user's PATH may leave out. */
export const withSystemPath = (): NodeJS.ProcessEnv => ({ PATH: `${process.env.PATH}:/usr/bin:/bin` });

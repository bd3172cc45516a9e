const ANYWHERE = /(^|\/)(node_modules|\.?venv[\w.-]*|\.?virtualenv|site-packages|\.tox|\.pixi|__pycache__)(\/|$)/;
// Deeper down, a folder of one of these names is as likely to be data.
const AT_THE_TOP = /^(target|build|dist|\.next|\.gradle)(\/|$)/;

/** Whether a path is, or lies in, a folder of dependencies or build output, going by its name. */
export const isDependencyPath = (path: string): boolean => ANYWHERE.test(path) || AT_THE_TOP.test(path);

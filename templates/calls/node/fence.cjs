// Keeps a call from reaching outside its process. Its arguments are varied, so a path or an address could be anything.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");

const CHANGES_FILES =
  /^(writeFile|appendFile|createWriteStream|copyFile|cp|rm|rmdir|unlink|rename|mkdir|mkdtemp|link|symlink|truncate|chmod|chown)(Sync)?$/;
const WRITING = fs.constants.O_WRONLY | fs.constants.O_RDWR | fs.constants.O_CREAT;

let [isUp, hit] = [false, false];

const writes = (_, flags) =>
  typeof flags === "number" ? flags & WRITING : typeof flags === "string" && /[wa+]/.test(flags);

function guard(holder, name, isOutside = () => true) {
  holder[name] = new Proxy(holder[name], {
    apply(work, self, values) {
      if (!isUp || !isOutside(...values)) return Reflect.apply(work, self, values);
      hit = true;
      throw new Error(`${name} is not allowed in a call that Holdshort makes`);
    },
  });
}

// They are replaced before the code is loaded, since it may keep hold of one.
for (const holder of [fs, fs.promises]) {
  for (const name of Object.keys(holder)) {
    if (CHANGES_FILES.test(name)) guard(holder, name, (path) => typeof path !== "number");
    if (/^open(Sync)?$/.test(name)) guard(holder, name, writes);
  }
}
const processes = require("node:child_process");
for (const name of ["spawnSync", "execSync", "execFileSync"]) guard(processes, name);
guard(processes.ChildProcess.prototype, "spawn");
guard(require("node:net").Socket.prototype, "connect");
syncBuiltinESMExports();

exports.putUp = () => {
  isUp = true;
};

/** Whether a call has tried, since this was last asked. */
exports.wasHit = () => {
  const was = hit;
  hit = false;
  return was;
};

/** Does Holdshort's own work with the fence down. */
exports.past = (work) => {
  const was = isUp;
  isUp = false;
  try {
    return work();
  } finally {
    isUp = was;
  }
};

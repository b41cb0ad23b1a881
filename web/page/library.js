// Emscripten links this into the runtime. `runtime.ts` gives it `onNotice`.
addToLibrary({
  gamehost_notice: (json, jsonLength, bytes, length) => Module.onNotice(json, jsonLength, bytes, length),
});

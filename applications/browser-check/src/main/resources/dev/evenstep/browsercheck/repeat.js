// Runs the compiled game on the JVM's recorded matches, in a page or in jsc, and reports its answer or its error.
(async () => {
  const inPage = typeof document !== 'undefined';
  const read = async name => inPage ? new Int8Array(await (await fetch(name)).arrayBuffer()) : new Int8Array(readFile(name, 'binary'));
  const report = text => inPage ? fetch('report', {method: 'POST', body: text}) : print(text);

  try {
    if (!inPage) {
      // jsc is Safari's engine without its web APIs. TeaVM's runtime needs these two.
      globalThis.console = {log: print, info: print, warn: print, error: print};
      globalThis.TextDecoder = class {
        decode(bytes) {
          return decodeURIComponent(Array.from(new Uint8Array(bytes), byte => '%' + byte.toString(16).padStart(2, '0')).join(''));
        }
      };
      load('runtime.js');
    }
    globalThis.question = await read('question.bin');
    const teavm = await TeaVM.wasmGC.load(await read('game.wasm'));
    teavm.exports.main([]);
    report('answer ' + Array.from(globalThis.answer, byte => (byte & 0xff).toString(16).padStart(2, '0')).join(''));
  } catch (error) {
    report(error + '\n' + error.stack);
  }
})();

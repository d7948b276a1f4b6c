TeaVM.wasmGC.load('pong.wasm').then(teavm => teavm.exports.main([]));

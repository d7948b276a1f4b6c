// Loads the WebAssembly that TeaVM has made of the page's Java. It keeps to old syntax, so that an old browser gets as far as being told.
(function () {
  'use strict';

  function say(text) {
    document.getElementById('loading-text').textContent = text;
  }

  function hasWasmGarbageCollection() {
    // A module of one empty struct type.
    var module = [0, 97, 115, 109, 1, 0, 0, 0, 1, 3, 1, 95, 0];
    return typeof WebAssembly === 'object' && WebAssembly.validate(new Uint8Array(module));
  }

  // Later on, TeaVM's runtime would still use eval to look up a global name. These look it up on the window instead.
  function lookUpGlobalsWithoutEval(imports) {
    imports.global = function (name) {
      return window[name];
    };
    Object.keys(imports).filter(function (name) {
      return /^(getProperty|callMethod\d+)$/.test(name);
    }).forEach(function (name) {
      var original = imports[name];
      imports[name] = function () {
        arguments[0] = arguments[0] === null ? window : arguments[0];
        return original.apply(null, arguments);
      };
    });
  }

  // With that, the runtime needs eval only while it starts. A second policy takes that away before any player's text has come.
  function forbidEval() {
    var policy = document.createElement('meta');
    policy.httpEquiv = 'Content-Security-Policy';
    policy.content = "script-src 'none'; require-trusted-types-for 'script'";
    document.head.appendChild(policy);
  }

  if (!hasWasmGarbageCollection()) {
    say('This browser is too old for these games. They need Chrome 119, Firefox 120 or Safari 18.2, or a later one.');
    return;
  }
  TeaVM.wasmGC.load('page.wasm', {
    installImports: function (imports) {
      imports.canvas = window.evenstepCanvas;
      lookUpGlobalsWithoutEval(imports.teavmJso);
    }
  }).then(function (teavm) {
    forbidEval();
    teavm.exports.main([]);
  }).catch(function (failure) {
    say('The games could not be started. Reload the page, or update this browser.');
    throw failure;
  });
})();

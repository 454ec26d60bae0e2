// The JavaScript that the C calls. Emscripten's linker reads this file.
/* global mergeInto, LibraryManager, Module */
mergeInto(LibraryManager.library, {
  page_progress: function (share, games) {
    Module.onProgress(share, games);
  },
});

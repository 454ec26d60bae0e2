// What Emscripten's own script, which stands ahead of worker.js, gives it.

interface MemoryFiles {
  analyzePath(path: string): { exists: boolean };
  chdir(path: string): void;
  close(stream: object): void;
  getStream(descriptor: number): object;
  mkdirTree(path: string): void;
  open(path: string, mode: string): object;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
}

declare function createTool(settings: {
  thisProgram: string;
  onProgress(share: number, games: number): void;
  onExit(status: number): void;
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
}): Promise<{ FS: MemoryFiles; callMain(words: string[]): void }>;

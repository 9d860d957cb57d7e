// What the WebAssembly calls back.

let listener: ((done: number, planned: number) => void) | undefined;

export function followProgress(follower: typeof listener): void {
  listener = follower;
}

export function progressed(done: number, planned: number): void {
  listener?.(done, planned);
}

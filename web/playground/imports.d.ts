// What the build makes of files that are not code.

declare module "*.lua" {
  const text: string;
  export default text;
}

declare module "*.svg" {
  const dataUrl: string;
  export default dataUrl;
}

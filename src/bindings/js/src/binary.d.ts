/** The WebAssembly module in base 64. embed.js writes it. */
declare const binary: string;
export default binary;

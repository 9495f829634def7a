/** The project's examples, which build.js puts in the bundle. */
declare const EXAMPLES: readonly { name: string; text: string; options: Record<string, string> }[];

declare module "*.css";

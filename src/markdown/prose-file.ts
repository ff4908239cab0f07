/** Markdown and its kin, and dot files such as `.agentrules`. */
export const isProseFile = (file: string): boolean => /\.(?:md|mdc|mdx|markdown|\w+rules)$/i.test(file);

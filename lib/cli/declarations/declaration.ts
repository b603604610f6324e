/** The label in a file's declaration of its own charset, as a range of the scanned text. */
export interface Declaration {
  start: number
  /** Equal to `start` for an XML declaration without `encoding`, where one could be inserted. */
  end: number
  syntax: 'html' | 'xml' | 'css' | 'jsp' | 'python' | 'ruby' | 'emacs' | 'vim'
}

/** Returns the range of the group `label` in a match of a pattern with the `d` flag. */
export function toDeclarations(
  match: RegExpExecArray | null | undefined,
  syntax: Declaration['syntax'],
  offset = 0,
): Declaration[] {
  const range = match?.indices?.groups?.label
  return range ? [{ start: offset + range[0], end: offset + range[1], syntax }] : []
}

// The WPT cases that this runtime's own URL parser fails, by their index among the cases of their
// file. Node fails none.
'use strict'

/** Invalid Punycode in an ASCII host, which the standard now accepts. */
const PUNYCODE = {
  urltestdata: [293, 294, 295, 296, 297, 298, 733, 808],
  toascii: [11, 12, 14, 21, 23, 27, 85],
}

const DENO = {
  urltestdata: [
    ...PUNYCODE.urltestdata,
    // A space at the end of an opaque path.
    ...[280, 281, 284, 285, 286],
    // Drive letters, and runs of slashes and backslashes.
    ...[135, 551, 563, 564, 565, 566, 567, 568, 570, 571, 572, 574, 575, 576, 580, 581, 582, 583],
    ...[584, 585, 586, 592, 593, 594, 595, 596, 597, 598, 599, 600, 601, 621, 622, 623, 625],
    ...[628, 629, 630, 631, 866, 867, 868, 869, 870, 871, 872, 875, 884, 885, 886],
  ],
  toascii: PUNYCODE.toascii,
}

const { bun, deno } = process.versions

exports.RUNTIME_FAILURES = deno ? DENO : bun ? PUNYCODE : { urltestdata: [], toascii: [] }

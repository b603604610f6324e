export const HELP = `Usage:
  bianma convert [OPTION...] (--in-place | --out-dir DIR) PATH...
  bianma convert [OPTION...] [-o OUTPUT] [FILE]
  bianma detect  [--json] [--ext LIST] [--language TAG] [--candidates LIST] [PATH...]
  bianma repair  [--language TAG] [--candidates LIST] [--decoded-as LIST] [TEXT]
  bianma encode  [--dialect D] [--charset C] [TEXT]
  bianma decode  [--dialect D] [--charset C] [--replace] [TEXT]
  bianma inspect [TEXT]
  bianma list

Commands:
  convert  Convert files between charsets
  detect   Print each file's charset
  repair   Repair mojibake: text that was decoded with the wrong charset
  encode   Percent-encode text
  decode   Percent-decode text
  inspect  Show each character's code point, plane and bytes
  list     List the charsets and their labels

Options of convert:
  -f, --from FROM      The input's charset (default: detected)
  -t, --to TO          The output's charset (default: utf-8)
  -o, --output OUTPUT  Write to this file, which may be the input
  --in-place           Replace each file
  --out-dir DIR        Write a converted copy of the tree to this directory
  --dry-run            Print the plan and a sample of each file; write nothing
  --ext LIST           In directories, select only these extensions, such as csv,txt
  --language TAG       The expected language, such as zh-CN
  --candidates LIST    The possible charsets, such as gbk,big5
  --bom                Start the output with a BOM, as Excel needs in a CSV
  --replace            Replace what cannot be converted, instead of failing
  --keep-declarations  Do not rewrite <meta charset> and other declarations
  --rename             Also convert file and directory names to UTF-8
  --repair             Also repair mojibake in the text

Other options:
  --decoded-as LIST    The charsets that may have been applied by mistake
  --json               Print every likely charset, as JSON
  --dialect D          component (default), uri, rfc3986, form, php, java or dotnet
  --charset C          The charset of the escaped bytes (default: utf-8)
  -h, --help           Show this help
  -v, --version        Show the version

Examples:
  bianma convert --in-place --dry-run site    Preview a migration to UTF-8
  bianma convert --in-place site              Run it
  bianma convert --bom -o excel.csv data.csv  Write a CSV that Excel opens

A PATH is a file or a directory. A missing FILE or TEXT is read from standard input.
Put -- before one that starts with -.
Exit status: 0 for success, 1 for invalid data or a file that failed, 2 for invalid usage.
`

// Written by scripts/generate-tables.ts from iconv-lite 0.7.4. Do not edit.

/** A line for each encoding: its kind, the engine's charset, its name, then its other labels. */
export const LABELS: string = `\
buffer base64 base64
buffer binary binary
buffer hex hex
multi-byte big5hkscs@0.7 big5hkscs big5 cnbig5 csbig5 xxbig5
multi-byte cp936@0.7 cp936 936 csgb2312 csiso58gb231280 euccn gb2312 gb23121980 gb231280 ms936 windows936
multi-byte cp949@0.7 cp949 949 cseuckr csksc56011987 euckr isoir149 korean ksc5601 ksc56011987 ksc56011989 ms949 windows949
multi-byte cp950@0.7 cp950 950 ms950 windows950
multi-byte eucjp@0.7 eucjp
multi-byte gb18030@0.7 gb18030 chinese
multi-byte gbk@0.7 gbk isoir58 xgbk
multi-byte shiftjis@0.7 shiftjis 932 cp932 csshiftjis ms31j ms932 mskanji sjis windows31j windows932 xsjis
single-byte armscii8@0.7 armscii8
single-byte cp1046 cp1046 1046 csibm1046 ibm1046
single-byte cp1124 cp1124 1124 csibm1124 ibm1124
single-byte cp1125 cp1125 1125 csibm1125 ibm1125
single-byte cp1129 cp1129 1129 csibm1129 ibm1129
single-byte cp1133 cp1133 1133 csibm1133 ibm1133
single-byte cp1161 cp1161 1161 csibm1161 ibm1161
single-byte cp1162 cp1162 1162 csibm1162 ibm1162
single-byte cp1163 cp1163 1163 csibm1163 ibm1163
single-byte cp20127 ascii ansix34 ansix341968 ansix341986 ascii8bit cp367 csascii ibm367 iso646irv iso646us isoir6 us usascii
single-byte cp21866 koi8u 21866 cp21866 ibm1168
single-byte cp28591 iso88591 28591 cp28591 cp819 csisolatin1 ibm819 isoir100 l1 latin1
single-byte cp28599 iso88599 28599 cp28599 csisolatin5 isoir148 l5 latin5 turkish turkish8
single-byte cp28601 iso885911 28601 cp28601 thai thai8
single-byte cp437 cp437 437 csibm437 cspc8codepage437 ibm437
single-byte cp720 cp720
single-byte cp737 cp737 737 csibm737 ibm737
single-byte cp775 cp775 775 csibm775 cspc775baltic ibm775
single-byte cp808 cp808 808 ibm808
single-byte cp850 cp850 850 csibm850 cspc850multilingual ibm850
single-byte cp852 cp852 852 csibm852 cspcp852 ibm852
single-byte cp855 cp855 855 csibm855 ibm855
single-byte cp856 cp856 856 csibm856 ibm856
single-byte cp857 cp857 857 csibm857 ibm857
single-byte cp858 cp858 858 csibm858 ibm858
single-byte cp860 cp860 860 csibm860 ibm860
single-byte cp861 cp861 861 csibm861 ibm861
single-byte cp862 cp862 862 csibm862 cspc862latinhebrew ibm862
single-byte cp863 cp863 863 csibm863 ibm863
single-byte cp864 cp864 864 csibm864 ibm864
single-byte cp865 cp865 865 csibm865 ibm865
single-byte cp866 cp866 866 csibm866 ibm866
single-byte cp869 cp869 869 cpgr csibm869 ibm869
single-byte cp922 cp922 922 csibm922 ibm922
single-byte georgianacademy georgianacademy
single-byte georgianps georgianps
single-byte hproman8 hproman8 cshproman8 ibm1051 r8 roman8 xroman8
single-byte iso646cn iso646cn cn gb198880 isoir57
single-byte iso646jp iso646jp csiso14jisc6220ro isoir14 jisc62201969ro jp
single-byte iso885910 iso885910 28600 cp28600 csisolatin6 isoir157 l6 latin6
single-byte iso885913 iso885913 28603 cp28603 isoir179 l7 latin7
single-byte iso885914 iso885914 28604 celtic celtic8 cp28604 isoceltic isoir199 l8 latin8
single-byte iso885915 iso885915 28605 cp28605 isoir203 l9 latin9
single-byte iso885916 iso885916 28606 cp28606 isoir226 l10 latin10
single-byte iso88592 iso88592 28592 cp28592 csisolatin2 isoir101 l2 latin2
single-byte iso88593 iso88593 28593 cp28593 csisolatin3 isoir109 l3 latin3
single-byte iso88594 iso88594 28594 cp28594 csisolatin4 isoir110 l4 latin4
single-byte iso88595 iso88595 28595 cp28595 csisolatincyrillic cyrillic isoir144
single-byte iso88596 iso88596 28596 arabic arabic8 asmo708 cp28596 csisolatinarabic ecma114 isoir127
single-byte iso88597 iso88597 28597 cp28597 csisolatingreek ecma118 elot928 greek greek8 isoir126
single-byte iso88598 iso88598 28598 cp28598 csisolatinhebrew hebrew hebrew8 iso88598e iso88598i isoir138
single-byte koi8r koi8r 20866 cp20866 cskoi8r ibm878
single-byte koi8ru koi8ru
single-byte koi8t koi8t
single-byte maccenteuro maccenteuro 10029
single-byte maccroatian maccroatian
single-byte maccyrillic maccyrillic 10007
single-byte macgreek macgreek 10006
single-byte maciceland maciceland 10079
single-byte macroman macintosh csmacintosh mac
single-byte macroman macroman 10000
single-byte macromania macromania
single-byte macthai macthai
single-byte macturkish macturkish 10081
single-byte macukraine macukraine
single-byte mik mik
single-byte pt154 pt154
single-byte rk1048 rk1048 strk10482002
single-byte tcvn tcvn tcvn5712 tcvn57121
single-byte tis620@0.7 tis620 isoir166 tis6200 tis62025291 tis62025330
single-byte viscii viscii
single-byte windows1250@0.7 windows1250 1250 cp1250 msee win1250
single-byte windows1251@0.7 windows1251 1251 cp1251 mscyrl win1251
single-byte windows1252@0.7 windows1252 1252 cp1252 msansi win1252
single-byte windows1253@0.7 windows1253 1253 cp1253 msgreek win1253
single-byte windows1254@0.7 windows1254 1254 cp1254 msturk win1254
single-byte windows1255@0.7 windows1255 1255 cp1255 mshebr win1255
single-byte windows1256 windows1256 1256 cp1256 msarab win1256
single-byte windows1257@0.7 windows1257 1257 cp1257 win1257 winbaltrim
single-byte windows1258@0.7 windows1258 1258 cp1258 win1258
single-byte windows874@0.7 windows874 874 cp874 win874
unicode cesu8@0.7 cesu8
unicode utf16@0.7 utf16
unicode utf16be@0.7 utf16be
unicode utf16le@0.7 ucs2 utf16le
unicode utf32@0.7 utf32 ucs4
unicode utf32be@0.7 utf32be ucs4be
unicode utf32le@0.7 utf32le ucs4le
unicode utf7@0.7 utf7 unicode11utf7
unicode utf7imap@0.7 utf7imap
unicode utf8 utf8 unicode11utf8`

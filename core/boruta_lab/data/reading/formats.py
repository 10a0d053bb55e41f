"""A file's format, told from its first bytes, since its name is often wrong."""

import io
import re
import zipfile
from mmap import mmap

from boruta_lab.errors import InputError

NOT_A_TABLE = "The file is not a table: save it as CSV, Excel or Parquet."
NO_STORED_VALUE = "Formulas have no stored value"
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
SAS_DATA, SAS_LABELS = ".sas7bdat", ".sas7bcat"
# Formats that have their own column types and no margins, with their names.
STORED = {
    "parquet": "Parquet",
    "feather": "Feather",
    "spss": "SPSS",
    "stata": "Stata",
    "sas": "SAS",
    "xport": "SAS transport",
    "r": "R data",
    "arff": "ARFF",
    "geo": "a GEO series matrix",
}
_SIGNATURES = {
    "excel": re.escape(OLD_EXCEL),
    "parquet": rb"PAR1\x15",
    "feather": rb"ARROW1\0\0",
    "spss": rb"\$FL[23]@",
    "stata": rb"<stata_dta>|[\x68\x69\x6c\x6e-\x73][\x01\x02]\x01\0",
    "sas": rb"\0{12}\xc2\xea\x81\x60",
    "xport": rb"HEADER RECORD\*{7}LIB",
    "r": rb"(?:RD[XA][23]\r?\n)?(?:X\n\0\0\0[\x02\x03]|A\r?\n[23]\r?\n\d{6}\r?\n)",
    "arff": rb"(?i)(?:\xef\xbb\xbf)?(?:[ \t]*+(?:%[^\n]*+)?\r?\n)*+[ \t]*@relation\s",
    "geo": rb'(?:\xef\xbb\xbf)?"?!(?:Series|Sample)_\w+"?\t',
}
_REFUSED = {
    "an HDF5 file, such as .h5, .h5ad or NetCDF": rb"\x89HDF\r\n",
    "a NetCDF file": rb"CDF[\x01\x02\x05]",
    "an SQLite database": rb"SQLite format 3\0",
    "a DuckDB database": rb"(?s).{8}DUCK[\0-\x7f]\0",
    "an Access database": rb"\0\x01\0\0Standard (?:Jet|ACE)",
    "a Python pickle": rb"\x80[\x02-\x05]",
    "a NumPy array": rb"\x93NUMPY",
    "a MATLAB file": rb"MATLAB \d\.\d MAT-file",
    "a Matrix Market file": rb"%%MatrixMarket",
    "a Feather file of version 1": rb"FEA1\0",
    "an Avro file": rb"Obj\x01",
    "an ORC file": rb"ORC[\0-\x08\x0b-\x1f]|ORC\n[\0-\x1f]",
    "a SAS catalogue of labels without its data": rb"\0{12}\xc2\xea\x81\x63",
    "an SPSS portable file": rb"(?s).{0,200}SPSS PORT FILE",
    "a 7-Zip archive": rb"7z\xbc\xaf",
    "a RAR archive": rb"Rar!\x1a",
    "a Zstandard archive": rb"\x28\xb5\x2f\xfd",
    "a tar archive": rb"(?s).{257}ustar[\0 ]",
    "a PDF": rb"\s*%PDF",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "JSON": rb'(?:\xef\xbb\xbf)?\s*\[?\s*\{\s*"',
    "a web page or XML": rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:\?xml|!doctype|html|table)",
    "a rich text document": rb"\{\\rtf",
}
_REFUSED_ZIPS = {
    "word/": "a Word document",
    "ppt/": "a PowerPoint file",
    "Index/": "an Apple Numbers file",
    "analysis.json": "a saved analysis, which Open takes",
}
_HEAD = 1 << 16


def format_of(content: bytes | mmap) -> str:
    """One of STORED, "excel" or "text". Raises InputError for another format that it knows."""
    start = content[:_HEAD]
    if start.startswith(ZIP):
        return _format_of_zip(zipfile.ZipFile(io.BytesIO(content)).namelist())
    for name, signature in _SIGNATURES.items():
        if re.match(signature, start):
            return name
    refuse_other_formats(start)
    return "text"


def refuse_other_formats(content: bytes | mmap) -> None:
    for name, signature in _REFUSED.items():
        if re.match(signature, content[:_HEAD]):
            raise _refusal(name)


def _format_of_zip(names: list[str]) -> str:
    for folder, name in _REFUSED_ZIPS.items():
        if any(each.startswith(folder) for each in names):
            raise _refusal(name)
    if {"[Content_Types].xml", "content.xml"} & set(names):
        return "excel"
    if all(any(name.lower().endswith(end) for name in names) for end in (SAS_DATA, SAS_LABELS)):
        return "sas"
    raise InputError(NOT_A_TABLE)


def _refusal(name: str) -> InputError:
    return InputError(f"The file is {name}, not a table that can be read here: save it as CSV.")

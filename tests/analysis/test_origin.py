from boruta_lab.analysis import origin
from boruta_lab.analysis.origin import Origin
from boruta_lab.data.dataset import open_dataset
from tests.made_workspaces import as_file, shop_rows


def test_an_untouched_file_is_not_read_again(tmp_path, monkeypatch):
    (file := tmp_path / "shop.csv").write_bytes(as_file(shop_rows()))
    opened, read = Origin(open_dataset(file, file.name)), []
    monkeypatch.setattr(origin, "read_files", lambda *_: read.append(1) or opened.dataset)
    opened.check_unchanged()
    assert not read
    file.write_bytes(file.read_bytes() + b"\n")
    opened.check_unchanged()
    assert read

from cabinet.art import picture_file


def test_a_picture_that_is_replaced_while_it_is_read_is_read_again(tmp_path, monkeypatch):
    (path := tmp_path / "logo.png").write_text("old")

    def read_while_a_restore_replaces_it(*_):
        if (text := path.read_text()) == "old":
            path.write_text("restored")
        return text

    monkeypatch.setattr(picture_file, "read_picture", read_while_a_restore_replaces_it)
    picture = picture_file.PictureFile(path, 512)
    picture.wait()

    assert picture.pixels == "restored"

from PIL import Image

from cabinet.lab.gallery import tour as gallery


def test_the_gallery_shows_the_operators_portrait(rehearse, tmp_path, monkeypatch):
    Image.new("RGB", (60, 80), (0, 255, 0)).save(tmp_path / "boss.webp")
    play = rehearse((160, 120), maze__portrait="boss.webp")
    for other_pictures in "_attract", "_visit":
        monkeypatch.setattr(gallery, other_pictures, lambda *_: [])

    assert "portrait-maze" in gallery.tour(play)
    red, green, blue = play.draw().astype(int).transpose(2, 0, 1)
    assert (green > red + blue + 80).mean() > 0.02

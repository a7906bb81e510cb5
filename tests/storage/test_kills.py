"""Killed in the middle of writes. CABINET_KILLS=200 gives the long run."""

import itertools
import multiprocessing
import os
import random
import threading
import time
from concurrent.futures import ProcessPoolExecutor

from cabinet.core.paths import find_home
from cabinet.settings import editing, reading
from cabinet.storage import database, queries
from cabinet.storage.scores import Board, Name
from cabinet.storage.store import Store

KILLS = int(os.environ.get("CABINET_KILLS", "20"))
BOARD = Board("chomp", True, "1")


def write_for_ever(home, first, report):
    def settings():
        for volume in itertools.cycle(range(100)):
            editing.change(home, {"sound.volume": volume, "sound.attract_volume": volume})

    threading.Thread(target=settings, daemon=True).start()
    store = Store(home.database)
    for points in itertools.count(first):
        store.add_score(BOARD, points, Name(0, 0))
        if store.flush():
            report.send(points)


def kill_again_and_again(home):
    # A short file, so that the time goes into writing and not into parsing.
    home.settings_file.write_text("# Ours\n[sound]\nvolume = 0\nattract_volume = 0\n")
    reading.load(home.settings_file, home.languages)
    generator = random.Random(1)
    context = multiprocessing.get_context("fork")
    reported = set()
    mid_write = 0
    for kill in range(KILLS):
        reports, report = context.Pipe(duplex=False)
        writer = context.Process(target=write_for_ever, args=(home, 1 + kill * 100_000, report))
        writer.start()
        try:
            assert reports.poll(60)
            time.sleep(generator.uniform(0, 0.05))
        finally:
            writer.kill()
            writer.join()
        while reports.poll():
            reported.add(reports.recv())
        mid_write += any(home.data_dir.glob("*-journal")) or any(home.data_dir.glob(".*.new"))

        with database.reading(home.database) as db:
            database.verify(db, home.database)
            saved = [score.points for score in queries.best(db, places=None)[BOARD]]
        assert reported <= set(saved)
        assert len(saved) == len(set(saved))
        for path in home.settings_file, home.last_good_settings:
            sound = reading.load(path, home.languages).sound
            assert not path.exists() or sound.volume == sound.attract_volume
        assert home.settings_file.read_text().startswith("# Ours")
    return mid_write, len(reported)


def test_kills_lose_no_saved_score_and_leave_settings_that_load():
    # A fork of this process would have other tests' locks and decoders but not their threads, and can hang.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as clean:
        mid_write, reported = clean.submit(kill_again_and_again, find_home()).result()
    print(f"{KILLS} kills, {mid_write} of them left a write half done; {reported} scores reported saved")
    assert mid_write

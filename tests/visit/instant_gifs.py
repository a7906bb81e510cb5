from cabinet.phones.messages import GifFiles
from cabinet.visit.consent import portrait
from cabinet.visit.gifs.messages import GifResult

FILES = GifFiles(b"GIF", b"MP4")


class InstantGifs:
    """Stands for the GIF process, to save starting one for each story. It shows every face it is sent."""

    pid, starts, fault = 1, 1, None

    def __init__(self):
        self.requests, self.made = [], []

    def send(self, request):
        self.requests.append(request)
        return True

    def poll(self, now):
        made = [
            GifResult(it.seat, tuple(portrait(each.close_up, each.box) for each in it.snapshots), FILES)
            for it in self.requests
        ]
        self.made += [frame for it in made for frame in it.discs]
        self.requests = []
        return made

    def stop(self, now):
        self.requests = []

    def recovered(self):
        pass

    close = recovered


def with_instant_gifs(play):
    play.gif_process = play.context.gifs._supervisor = InstantGifs()
    return play

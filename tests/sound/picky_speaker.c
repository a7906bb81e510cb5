/* An ALSA device that takes one rate, one number of channels and one format, and writes them to a file. */
#define PIC
#include <alsa/asoundlib.h>
#include <alsa/pcm_external.h>

static int nothing(snd_pcm_ioplug_t *io) { return 0; }

static snd_pcm_sframes_t pointer(snd_pcm_ioplug_t *io) { return io->appl_ptr; }

static snd_pcm_sframes_t transfer(snd_pcm_ioplug_t *io, const snd_pcm_channel_area_t *areas,
                                  snd_pcm_uframes_t offset, snd_pcm_uframes_t frames) {
    size_t size = areas->step / 8;
    return write(io->poll_fd, (char *)areas->addr + offset * size, frames * size) / size;
}

static const snd_pcm_ioplug_callback_t callbacks = {
    .start = nothing, .stop = nothing, .pointer = pointer, .transfer = transfer};

SND_PCM_PLUGIN_DEFINE_FUNC(picky) {
    if (stream != SND_PCM_STREAM_PLAYBACK) return -EINVAL;
    unsigned access[] = {SND_PCM_ACCESS_RW_INTERLEAVED, SND_PCM_ACCESS_MMAP_INTERLEAVED};
    unsigned format = snd_pcm_format_value(getenv("SPEAKER_FORMAT"));
    unsigned rate = atoi(getenv("SPEAKER_RATE")), channels = atoi(getenv("SPEAKER_CHANNELS"));
    snd_pcm_ioplug_t *io = calloc(1, sizeof *io);
    *io = (snd_pcm_ioplug_t){.version = SND_PCM_IOPLUG_VERSION, .name = "picky", .callback = &callbacks,
                             .flags = SND_PCM_IOPLUG_FLAG_BOUNDARY_WA, .poll_events = POLLOUT,
                             .poll_fd = open(getenv("SPEAKER_FILE"), O_WRONLY | O_CREAT | O_APPEND, 0600)};
    int error = snd_pcm_ioplug_create(io, name, stream, mode);
    if (error) return error;
    snd_pcm_ioplug_set_param_list(io, SND_PCM_IOPLUG_HW_ACCESS, 2, access);
    snd_pcm_ioplug_set_param_list(io, SND_PCM_IOPLUG_HW_FORMAT, 1, &format);
    snd_pcm_ioplug_set_param_minmax(io, SND_PCM_IOPLUG_HW_RATE, rate, rate);
    snd_pcm_ioplug_set_param_minmax(io, SND_PCM_IOPLUG_HW_CHANNELS, channels, channels);
    snd_pcm_ioplug_set_param_minmax(io, SND_PCM_IOPLUG_HW_PERIOD_BYTES, 64, 1 << 16);
    snd_pcm_ioplug_set_param_minmax(io, SND_PCM_IOPLUG_HW_PERIODS, 2, 64);
    *pcmp = io->pcm;
    return 0;
}
SND_PCM_PLUGIN_SYMBOL(picky);

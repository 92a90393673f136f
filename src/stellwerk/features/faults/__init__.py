"""Finding a disk that fills up, or a damaged database, before work runs into it."""

from datetime import timedelta

from stellwerk.features import Feature

CHECK = "check_database"
WAYS_BACK = f"{__name__}.recovery:ways_back"

feature = Feature(
    jobs={
        f"{__name__}.watching:watch_disk": timedelta(seconds=30),
        f"{__name__}.watching:{CHECK}": timedelta(hours=6),
    },
    checks={"disk": f"{__name__}.watching:check_disk"},
)

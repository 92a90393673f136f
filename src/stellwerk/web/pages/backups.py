"""The settings' tab for backups and the mirror."""

from fastapi import APIRouter, Request, Response

from stellwerk.desk import backups
from stellwerk.features import backup, mirror
from stellwerk.web.access import Admin, Owner
from stellwerk.web.pages.rendering import render
from stellwerk.web.pages.settings import tab_page

router = APIRouter()


@router.get("/settings/backups")
def list_backups(desk: Admin, request: Request) -> Response:
    shown = {"backups": backup.kept(desk.instance), "mirror": mirror.status(desk.instance)}
    return tab_page(
        desk, request, "backups", "backups", schedule=backups.status(desk), most=backups.MAX_UPLOAD_BYTES, **shown
    )


@router.get("/settings/backups/schedule")
def schedule(desk: Owner, request: Request) -> Response:
    return render(request, "settings/backup_schedule.html", schedule=backups.status(desk))


@router.get("/settings/backups/restore")
def restore(desk: Owner, request: Request, name: str = "") -> Response:
    return render(request, "settings/restore.html", backup=backups.describe(desk, name))

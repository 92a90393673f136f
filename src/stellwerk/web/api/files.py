"""Workspaces. `workspace` is an agent's name, or `common`."""

import asyncio
from pathlib import PurePosixPath
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import Field

from stellwerk.base.workspace import MAX_FILE_BYTES
from stellwerk.desk import files
from stellwerk.web.access import Member, Viewer
from stellwerk.web.api.shapes import BYTES, Limit, Offset, Shape, Time, download, page

router = APIRouter(prefix="/files/{workspace}")


class Entry(Shape):
    name: str
    path: str
    kind: Literal["file", "folder"]
    size: int | None
    changed_at: Time


class Uploaded(Shape):
    path: str
    size: int


class Deleted(Shape):
    path: str
    deleted_at: Time
    run: str | None = Field(description="Null if a person deleted it.")


@router.get("", response_model=list[Entry])
def list_folder(
    desk: Viewer,
    request: Request,
    response: Response,
    workspace: str,
    path: str = "",
    limit: Limit = 100,
    offset: Offset = 0,
) -> Any:
    found = files.folder(desk, workspace, path, offset, limit + 1)
    return page(request, response, found, limit, lambda _: {"offset": offset + limit})


@router.get("/content", response_class=Response, responses={200: BYTES})
def download_file(desk: Viewer, workspace: str, path: str) -> Response:
    """A file that holds a registered secret is refused."""
    return download(PurePosixPath(path).name, files.content(desk, workspace, path))


@router.put("/content", response_model=Uploaded, max_body_size=MAX_FILE_BYTES, openapi_extra={"requestBody": BYTES})
async def upload_file(desk: Member, request: Request, workspace: str, path: str, overwrite: bool = False) -> Any:
    """The body is the file. Without `overwrite`, a name that is taken gets a number."""
    return await asyncio.to_thread(files.upload, desk, workspace, path, await request.body(), overwrite=overwrite)


@router.delete("/content", status_code=204)
def delete_file(desk: Member, workspace: str, path: str) -> None:
    """Move a file or folder to the trash."""
    files.delete(desk, workspace, path)


@router.get("/trash", response_model=list[Deleted])
def list_trash(
    desk: Viewer, request: Request, response: Response, workspace: str, limit: Limit = 100, offset: Offset = 0
) -> Any:
    found = files.trash(desk, workspace)[offset : offset + limit + 1]
    return page(request, response, found, limit, lambda _: {"offset": offset + limit})


@router.post("/restore", status_code=204)
def restore_file(desk: Member, workspace: str, path: str) -> None:
    files.restore(desk, workspace, path)

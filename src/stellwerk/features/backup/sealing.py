"""Encrypting under a passphrase: scrypt, then AES-256-GCM for each file and HMAC-SHA-256 for the index."""

import hashlib
import hmac
import os
import unicodedata

from cryptography.hazmat.primitives.ciphers import AEADDecryptionContext, AEADEncryptionContext, Cipher, modes
from cryptography.hazmat.primitives.ciphers.algorithms import AES

from stellwerk.features.backup.manifest import Seal


class Key:
    def __init__(self, passphrase: str, salt: str | None = None) -> None:
        """Another keyboard may compose an umlaut otherwise, and a file or a paste may add a line end or a space."""
        self._salt = salt or os.urandom(16).hex()
        typed = unicodedata.normalize("NFKC", passphrase.removeprefix("\ufeff").strip())
        written = typed.encode(errors="surrogatepass")
        keys = hashlib.scrypt(written, salt=bytes.fromhex(self._salt), n=2**15, r=8, p=3, maxmem=2**26, dklen=64)
        self._cipher, self._signing = AES(keys[:32]), keys[32:]

    def seal(self, index_sha256: str) -> Seal:
        check, index = (hmac.digest(self._signing, text.encode(), "sha256").hex() for text in ("check", index_sha256))
        return Seal(salt=self._salt, check=check, index=index)

    def encryptor(self, nonce: str) -> AEADEncryptionContext:
        return Cipher(self._cipher, modes.GCM(bytes.fromhex(nonce))).encryptor()

    def decryptor(self, nonce: str, tag: str) -> AEADDecryptionContext:
        return Cipher(self._cipher, modes.GCM(bytes.fromhex(nonce), bytes.fromhex(tag))).decryptor()

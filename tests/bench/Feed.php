<?php

declare(strict_types=1);

namespace Supplyline\Tests\Bench;

enum Feed
{
    case RsrCatalog;
    case RsrQuantity;
    case LipseysCatalog;

    /** The name of the account on our side. */
    public const SUPPLIER = 'supplier';

    /** @return list<self> Quantities mean nothing until the catalog has been loaded. */
    public function withItsCatalog(): array
    {
        return $this === self::RsrQuantity ? [self::RsrCatalog, $this] : [$this];
    }

    /** The argument of `Engine::sync()`. */
    public function syncOptions(): array
    {
        return [
            'supplier' => self::SUPPLIER,
            'feed' => $this === self::RsrQuantity ? 'quantity' : 'catalog',
            'force' => true,
            'budget' => 300,
        ];
    }

    public function transport(): string
    {
        return ($this === self::LipseysCatalog ? 'HTTPS' : 'FTPS') . ' on loopback for both sides';
    }
}

<?php

declare(strict_types=1);

namespace Supplyline\Tests\Support;

use Redis;
use WP_Object_Cache;

/** Core's cache as the per-request layer, with Redis behind it while wp-content/redis.sock exists. */
final class RedisObjectCache extends WP_Object_Cache
{
    private ?Redis $redis = null;
    /** @var array<string, true> */
    private array $nonPersistent = [];

    public function reconnect(): void
    {
        $socket = WP_CONTENT_DIR . '/redis.sock';
        $this->redis = file_exists($socket) ? new Redis() : null;
        $this->redis?->connect($socket);
        $this->flush_runtime();
        wp_using_ext_object_cache($this->redis !== null);
    }

    public function add_non_persistent_groups(array $groups): void
    {
        $this->nonPersistent += array_fill_keys($groups, true);
    }

    public function get($key, $group = 'default', $force = false, &$found = null)
    {
        $this->fetch([$key], $group, $force);

        return parent::get($key, $group, $force, $found);
    }

    public function get_multiple($keys, $group = 'default', $force = false)
    {
        $this->fetch($keys, $group, $force);

        return array_combine($keys, array_map(fn ($key) => parent::get($key, $group), $keys));
    }

    public function add($key, $data, $group = 'default', $expire = 0)
    {
        $this->fetch([$key], $group);

        return parent::add($key, $data, $group, $expire);
    }

    public function replace($key, $data, $group = 'default', $expire = 0)
    {
        $this->fetch([$key], $group);

        return parent::replace($key, $data, $group, $expire);
    }

    public function set($key, $data, $group = 'default', $expire = 0)
    {
        $this->storeFor($group)?->set(self::name($key, $group), serialize($data), $expire > 0 ? ['ex' => $expire] : []);

        return parent::set($key, $data, $group, $expire);
    }

    public function incr($key, $offset = 1, $group = 'default')
    {
        $this->fetch([$key], $group, force: true);
        $value = parent::incr($key, $offset, $group);
        if ($value !== false) {
            $this->set($key, $value, $group);
        }

        return $value;
    }

    public function delete($key, $group = 'default', $deprecated = false)
    {
        $wasStored = $this->storeFor($group)?->del(self::name($key, $group)) > 0;

        return parent::delete($key, $group) || $wasStored;
    }

    public function delete_multiple(array $keys, $group = 'default')
    {
        $pipeline = $this->storeFor($group)?->pipeline();
        foreach ($keys as $key) {
            $pipeline?->del(self::name($key, $group));
        }
        $wasStored = $pipeline?->exec() ?: [];
        $delete = fn ($key, $stored) => parent::delete($key, $group) || $stored;

        return array_combine($keys, array_map($delete, $keys, $wasStored));
    }

    public function flush_group($group)
    {
        $store = $this->storeFor($group);
        $store?->del($store->keys(self::name('*', $group)));

        return parent::flush_group($group);
    }

    public function flush()
    {
        $this->redis?->flushDB();

        return $this->flush_runtime();
    }

    public function flush_runtime(): bool
    {
        return parent::flush();
    }

    /** Copies into the per-request layer those keys that only Redis has, in one round trip. */
    private function fetch(array $keys, $group, $force = false): void
    {
        $store = $this->storeFor($group);
        if ($store === null) {
            return;
        }
        $wanted = array_values(array_filter($keys, fn ($key) => $force || !$this->_exists($key, $group ?: 'default')));
        $values = $store->mGet(array_map(static fn ($key) => self::name($key, $group), $wanted));
        foreach ($wanted as $index => $key) {
            if ($values[$index] === false) {
                parent::delete($key, $group);
            } else {
                parent::set($key, unserialize($values[$index]), $group);
            }
        }
    }

    private function storeFor($group): ?Redis
    {
        return isset($this->nonPersistent[$group]) ? null : $this->redis;
    }

    private static function name($key, $group): string
    {
        return ($group ?: 'default') . ":{$key}";
    }
}
